-- A job at one instant. This is a script because a full Redis refuses even the reads of a MULTI.
-- Given a key to spare, it copies there the blocks that a running retry is rewriting, and returns 1 for that.
local job, _, leases, blocks, _, counts, hardest, snapshot = unpack(KEYS)
local snapshot_seconds = table.remove(ARGV, 1)

local state, retry_from = unpack(redis.call('HMGET', job, 'state', 'retry_from'))
local copied = 0
if snapshot and retry_from and state == 'running' then
  redis.call('ZUNIONSTORE', snapshot, 1, blocks)
  copied = redis.call('EXPIRE', snapshot, snapshot_seconds)
end
return {
  moment(now),
  redis.call('HMGET', job, unpack(ARGV)),
  redis.call('HGETALL', counts),
  redis.call('ZRANGEBYSCORE', leases, 0, moment(now)),
  redis.call('ZRANGEBYSCORE', leases, '(' .. moment(now), '+inf'),
  redis.call('ZRANGE', hardest, 0, -1, 'WITHSCORES'),
  copied,
}
