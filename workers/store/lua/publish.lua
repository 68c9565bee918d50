-- Make a staged job visible, whole or not at all. Until now its keys were set to expire.
-- `sizes` are how many items the keys after the first should hold, since Redis may have evicted any of them.
-- Returns {'added', name}, {'taken'} for a name in use, or {'lapsed'} if a part expired or was evicted.
local job, boards, leases, blocks, unsettled, counts, hardest, hardest_unsettled, jobs, names, serial, turns =
  unpack(KEYS)
local id, name, added, sizes = ARGV[1], ARGV[2], ARGV[3], {unpack(ARGV, 4)}

if redis.call('HEXISTS', job, 'spec') == 0 then return {'lapsed'} end
local parts = {boards, leases, blocks, unsettled, counts, hardest, hardest_unsettled}
for i, key in ipairs(parts) do
  local measure = key == boards and 'LLEN' or key == counts and 'HLEN' or 'ZCARD'
  if redis.call(measure, key) ~= tonumber(sizes[i]) then return {'lapsed'} end
end

if name == '' then
  repeat
    name = 'job-' .. string.format('%.0f', redis.call('INCR', serial))
  until redis.call('HEXISTS', names, name) == 0
end
if redis.call('HSETNX', names, name, id) == 0 then return {'taken'} end

for _, key in ipairs({job, unpack(parts)}) do redis.call('PERSIST', key) end
redis.call('HSET', job, 'name', name)
redis.call('ZADD', jobs, added, id)
if redis.call('HGET', job, 'state') == 'running' then start_running(job, id, turns) end
return {'added', name}
