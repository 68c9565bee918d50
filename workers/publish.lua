-- Make a staged job visible, whole or not at all. Until now its keys were set to expire.
-- Returns {'added', name}, {'taken'} for a name in use, or {'lapsed'} if the staged keys expired.
local job, boards, leases, blocks, unsettled, counts, hardest, jobs, names, serial, turns = unpack(KEYS)
local id, name, added = unpack(ARGV)

if redis.call('HEXISTS', job, 'spec') == 0 then return {'lapsed'} end
if name == '' then
  repeat
    name = 'job-' .. string.format('%.0f', redis.call('INCR', serial))
  until redis.call('HEXISTS', names, name) == 0
end
if redis.call('HSETNX', names, name, id) == 0 then return {'taken'} end

for _, key in ipairs({job, boards, leases, blocks, unsettled, counts, hardest}) do redis.call('PERSIST', key) end
redis.call('HSET', job, 'name', name)
redis.call('ZADD', jobs, added, id)
if redis.call('HGET', job, 'state') == 'running' then redis.call('ZADD', turns, 0, id) end
return {'added', name}
