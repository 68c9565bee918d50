-- Make staged jobs visible, all or none. Until now their keys were set to expire.
-- Each entry has `sizes`, how many items each part should hold, since Redis may have evicted any of them.
-- Returns {'added', each name}, {'taken', a name in use}, or {'lapsed'} if a part expired or was evicted.
local jobs, names, serial, turns = unpack(KEYS)
local prefix, entries = ARGV[1], cjson.decode(ARGV[2])
local PARTS = {':boards', ':leases', ':blocks', ':unsettled', ':counts', ':hardest', ':hardest_unsettled'}

for _, entry in ipairs(entries) do
  if redis.call('HEXISTS', prefix .. entry.id, 'spec') == 0 then return {'lapsed'} end
  for i, part in ipairs(PARTS) do
    local measure = part == ':boards' and 'LLEN' or part == ':counts' and 'HLEN' or 'ZCARD'
    if redis.call(measure, prefix .. entry.id .. part) ~= entry.sizes[i] then return {'lapsed'} end
  end
  if redis.call('HEXISTS', names, entry.name) == 1 then return {'taken', entry.name} end
end

local answer = {'added'}
for _, entry in ipairs(entries) do
  local job, name = prefix .. entry.id, entry.name
  while name == '' or redis.call('HSETNX', names, name, entry.id) == 0 do
    name = 'job-' .. whole(redis.call('INCR', serial))
  end
  redis.call('PERSIST', job)
  for _, part in ipairs(PARTS) do redis.call('PERSIST', job .. part) end
  redis.call('HSET', job, 'name', name)
  redis.call('ZADD', jobs, entry.added, entry.id)
  if redis.call('HGET', job, 'state') == 'running' then start_running(job, entry.id, turns) end
  table.insert(answer, name)
end
return answer
