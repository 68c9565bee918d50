-- End a lease: store what was solved and hand back the rest. Writes only if it removes the lease, so each
-- board counts once however many workers solved it. Returns 1 if it wrote.
--
-- `change` is JSON, with every number as text:
--   waiting   leases for the parts of the chunk that were not solved
--   counts    what to add to each counter of the summary
--   hardest   offset -> states, for the costliest boards of the chunk
--   chunk     how many boards the next claim should take, if the worker has an opinion
-- The remaining arguments are pairs of offset and block. A block replaces any at the same offset.
local job, _, leases, blocks, counts, hardest, turns = unpack(KEYS)
local id, lease, hardest_kept, change = ARGV[1], ARGV[2], tonumber(ARGV[3]), cjson.decode(ARGV[4])

if redis.call('ZREM', leases, lease) == 0 then return 0 end

for _, waiting in ipairs(change.waiting) do redis.call('ZADD', leases, 0, waiting) end
for i = 5, #ARGV, 2 do
  redis.call('ZREMRANGEBYSCORE', blocks, ARGV[i], ARGV[i])
  redis.call('ZADD', blocks, ARGV[i], ARGV[i + 1])
end
for counter, amount in pairs(change.counts) do redis.call('HINCRBY', counts, counter, amount) end
for offset, states in pairs(change.hardest) do redis.call('ZADD', hardest, states, offset) end
redis.call('ZREMRANGEBYRANK', hardest, 0, -hardest_kept - 1)
if change.chunk then redis.call('HSET', job, 'chunk', change.chunk) end
redis.call('HINCRBY', job, 'revision', 1)

local fields = redis.call('HMGET', job, 'cursor', 'total')
if fields[1] == fields[2] and redis.call('ZCARD', leases) == 0 then
  local time = redis.call('TIME')
  redis.call('HSET', job, 'state', 'done', 'finished', string.format('%.3f', time[1] + time[2] / 1e6))
  redis.call('ZREM', turns, id)
end
return 1
