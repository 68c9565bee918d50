-- Lease one chunk. Returns {id, lease}; in a retry {id, lease, the block that the lease covers}; or nothing
-- when there is no work. For a job in a later format, or when no worker is named, it only returns {id}.
--
-- A lease is "START STOP EXPIRIES TICKET WORKER", scored by when it ends. One that ends at 0 was handed back.
local turns, last_heard = unpack(KEYS)
local prefix, format, worker, seconds = ARGV[1], tonumber(ARGV[2]), ARGV[3], tonumber(ARGV[4])
local passed_over = {}
for i = 5, #ARGV do passed_over[ARGV[i]] = true end
local RIVALS = 8

local running = redis.call('ZCARD', turns)
if running == 0 then return {} end
local ended_by = note_heard(last_heard, seconds) and moment(now) or 0

-- What a job has to give: an ended lease first, then a block to retry, then new boards.
local function offer(id)
  local job = prefix .. id
  local fields = redis.call('HMGET', job, 'format', 'cursor', 'total', 'chunk')
  if not fields[1] then return nil end
  if tonumber(fields[1]) > format then return {id = id, is_later = true, in_hand = -1} end
  local found = {id = id, cursor = tonumber(fields[2]), total = tonumber(fields[3]), size = tonumber(fields[4])}
  found.ended = redis.call('ZRANGEBYSCORE', job .. ':leases', 0, ended_by, 'LIMIT', 0, 1)[1]
  found.again = next_to_retry(job)
  if not (found.ended or found.again or found.cursor < found.total) then return nil end
  found.in_hand = redis.call('ZCOUNT', job .. ':leases', moment(now), '+inf')
  return found
end

-- Of the jobs that have waited longest, serve the one with the fewest chunks in hand. Plain turns would let
-- a job of long searches gather every core.
local best, rivals = nil, 0
for rank = 0, running - 1 do
  local id = redis.call('ZRANGE', turns, rank, rank)[1]
  local found = not passed_over[id] and offer(id)
  if found then
    if not best or found.in_hand < best.in_hand then best = found end
    rivals = rivals + 1
    if best.in_hand <= 0 or rivals == RIVALS then break end
  end
end
if not best then return {} end
if best.is_later or worker == '' then return {best.id} end

local job, leases = prefix .. best.id, prefix .. best.id .. ':leases'
local ticket = redis.call('HINCRBY', job, 'tickets', 1)
local start, stop, expiries = best.cursor, math.min(best.cursor + best.size, best.total), 0
if best.ended then
  start, stop, expiries = string.match(best.ended, '^(%d+) (%d+) (%d+)')
  if tonumber(redis.call('ZSCORE', leases, best.ended)) > 0 then expiries = expiries + 1 end
  redis.call('ZREM', leases, best.ended)
elseif best.again then
  start, stop = string.match(best.again, '^(%d+) (%d+)')
  redis.call('HSET', job, 'retry_from', stop)
else
  redis.call('HSET', job, 'cursor', whole(stop))
end
start = tonumber(start)
local lease = string.format('%016.0f %.0f %.0f %.0f ', start, tonumber(stop), tonumber(expiries), ticket) .. worker
redis.call('ZADD', leases, moment(now + seconds), lease)

-- A rate is not measured across a time when no worker was there.
local marked = string.match(redis.call('HGET', job, 'mark') or '-1', '^%S+')
if tonumber(marked) < tonumber(redis.call('HGET', last_heard, 'since') or 0) then
  local mark = moment(now) .. ' ' .. (redis.call('HGET', job, 'worked') or '0')
  redis.call('HSET', job, 'mark', mark, 'next_mark', mark)
end
local last = redis.call('ZRANGE', turns, -1, -1)[1]
redis.call('ZADD', turns, whole(tonumber(redis.call('ZSCORE', turns, last)) + 1), best.id)
return {best.id, lease, redis.call('ZRANGEBYSCORE', job .. ':blocks', whole(start), whole(start))[1]}
