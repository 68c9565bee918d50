-- End a lease: store what was solved and hand back the rest. Writes only if it removes the lease, so each
-- board counts once however many workers solved it. Returns 1 if it wrote.
--
-- `change` is JSON, with every number as text:
--   waiting   leases for the parts of the chunk that were not solved
--   counts    what to add to each counter of the summary
--   tallies   what to add to fields of the job
--   hardest   offset -> minus its states, for the costliest settled boards of the chunk
--   hardest_unsettled   the same for the others
--   chunk     how many boards the next claim should take, if the worker has an opinion
--   kept, seconds   a lease on one board of the chunk, which the worker goes on with, and its length
--   is_large  whether the job has shown that it is not a small one
-- The remaining arguments come in threes: an offset, a block, and its span if it holds unsettled boards.
-- A block replaces any at the same offset.
local job, _, leases, blocks, unsettled, counts, hardest, hardest_unsettled, turns = unpack(KEYS)
local id, lease, hardest_stored, change = ARGV[1], ARGV[2], tonumber(ARGV[3]), cjson.decode(ARGV[4])
local MARK_SECONDS = 30
-- A job is not small once it has taken so long, or after a fair sample looks like taking twice that.
local SMALL_SECONDS, SAMPLE_SECONDS = 2, 0.2

if redis.call('ZREM', leases, lease) == 0 then
  -- A worker that had no answer asks again.
  return change.kept and redis.call('ZSCORE', leases, change.kept) and 1 or 0
end
redis.call('HDEL', job, search_field(lease))
if change.kept then redis.call('ZADD', leases, moment(now + change.seconds), change.kept) end

for _, waiting in ipairs(change.waiting) do redis.call('ZADD', leases, 0, waiting) end
for i = 5, #ARGV, 3 do
  local start = ARGV[i]
  redis.call('ZREMRANGEBYSCORE', blocks, start, start)
  redis.call('ZREMRANGEBYSCORE', unsettled, start, start)
  redis.call('ZADD', blocks, start, ARGV[i + 1])
  if ARGV[i + 2] ~= '' then redis.call('ZADD', unsettled, start, ARGV[i + 2]) end
end
for counter, amount in pairs(change.counts) do redis.call('HINCRBY', counts, counter, amount) end
for field, amount in pairs(change.tallies) do redis.call('HINCRBY', job, field, amount) end
for key, costs in pairs({[hardest] = change.hardest, [hardest_unsettled] = change.hardest_unsettled}) do
  for offset, score in pairs(costs) do redis.call('ZADD', key, score, offset) end
  redis.call('ZREMRANGEBYRANK', key, hardest_stored, -1)
end
if change.chunk then redis.call('HSET', job, 'chunk', change.chunk) end
redis.call('HINCRBY', job, 'revision', 1)

-- A mark is "TIME WORKED". The rate is measured from the older of two, so it spans the last 30 to 60 s.
local cursor, total, mark, worked = unpack(redis.call('HMGET', job, 'cursor', 'total', 'next_mark', 'worked'))
if mark and now - tonumber(string.match(mark, '^%S+')) > MARK_SECONDS then
  redis.call('HSET', job, 'mark', mark, 'next_mark', moment(now) .. ' ' .. (worked or '0'))
end

-- Once a verdict has its first boards, they all lie before the cursor. Later chunks need not keep theirs whole.
local first_kept = tonumber(redis.call('HGET', job, 'first_kept')) or 0
for _, verdict in ipairs(first_kept > 0 and {'solved', 'unsolvable'} or {}) do
  if (tonumber(redis.call('HGET', counts, verdict)) or 0) >= first_kept then
    redis.call('HSETNX', job, 'enough_' .. verdict, cursor)
  end
end

local spent = (tonumber(redis.call('HGET', job, 'spent')) or 0) / 1e6
local is_sample = spent > SAMPLE_SECONDS and redis.call('HEXISTS', job, 'retry_from') == 0
if change.is_large or spent > SMALL_SECONDS or is_sample and spent / worked * total > 2 * SMALL_SECONDS then
  count_as_large(id, turns)
end

if cursor == total and redis.call('ZCARD', leases) == 0 and not next_to_retry(job) then
  local done = 0
  for _, count in ipairs(redis.call('HMGET', counts, 'solved', 'unsolvable', 'undecided', 'failed')) do
    done = done + (tonumber(count) or 0)
  end
  stop_running(job, id, turns, done == tonumber(total) and 'done' or 'cancelled')
end
return 1
