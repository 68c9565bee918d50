-- A job at one instant. This is a script because a full Redis refuses even the reads of a MULTI.
-- Given a key to spare, it copies there the blocks that a running retry is rewriting, and returns 1 for that.
local job, _, leases, blocks, _, counts, hardest, hardest_unsettled, workers, snapshot = unpack(KEYS)
local snapshot_seconds, silent_seconds = table.remove(ARGV, 1), table.remove(ARGV, 1)

local state, retry_from = unpack(redis.call('HMGET', job, 'state', 'retry_from'))
local copied = 0
-- A Redis that refuses even this removal lets no worker write either.
if snapshot and retry_from and state == 'running' and type(redis.pcall('DEL', snapshot)) == 'number' then
  redis.call('ZUNIONSTORE', snapshot, 1, blocks)
  copied = redis.call('EXPIRE', snapshot, snapshot_seconds)
end
return {
  moment(now),
  redis.call('HMGET', job, unpack(ARGV)),
  redis.call('HGETALL', counts),
  redis.call('ZRANGEBYSCORE', leases, 0, moment(now)),
  held_leases(job),
  redis.call('ZRANGE', hardest, 0, -1, 'WITHSCORES'),
  redis.call('ZRANGE', hardest_unsettled, 0, -1, 'WITHSCORES'),
  redis.call('ZCOUNT', workers, moment(now - silent_seconds), '+inf'),
  copied,
}
