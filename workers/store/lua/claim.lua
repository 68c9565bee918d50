-- Lease one chunk. Returns {id, lease}; in a retry {id, lease, the block that the lease covers}; or nothing
-- when there is no work. For a job in another format, or when no worker is named, it only returns {id}.
--
-- A lease is "START STOP EXPIRIES TICKET WORKER", scored by when it ends. One that ends at 0 was handed back.
local turns, last_heard = unpack(KEYS)
local prefix, format, worker, seconds = ARGV[1], tonumber(ARGV[2]), ARGV[3], tonumber(ARGV[4])
-- The worker's memory for searches; the most that any has; and whether it only breaks off a search for this.
local room, most_room, is_interlude = tonumber(ARGV[5]), tonumber(ARGV[6]), ARGV[7] == '1'
local passed_over = {}
for i = 8, #ARGV do passed_over[ARGV[i]] = true end
local RIVALS = 8
local IDLE_SLOT_SECONDS = 0.4  -- in which an idle slot would have taken a new job

local running = redis.call('ZCARD', turns)
if running == 0 then return {} end
local ended_by = note_heard(last_heard, seconds) and moment(now) or 0

-- What a job has to give: an ended lease first, then a block to retry, then new boards.
local function offer(id)
  local job = prefix .. id
  local fields = redis.call('HMGET', job, 'format', 'cursor', 'total', 'chunk', 'memory', 'added')
  if not fields[1] then return nil end
  if tonumber(fields[1]) ~= format then
    -- Workers of two releases never share a job. This one takes it over once the earlier ones hold none of it.
    local is_held = tonumber(fields[1]) < format and redis.call('ZCOUNT', job .. ':leases', '(' .. ended_by, '+inf') > 0
    return not is_held and {id = id, is_other = true, in_hand = -1} or nil
  end
  local memory = tonumber(fields[5]) or 0
  if room < memory and memory <= most_room then return nil end
  local found = {id = id, cursor = tonumber(fields[2]), total = tonumber(fields[3]), size = tonumber(fields[4])}
  found.ended = redis.call('ZRANGEBYSCORE', job .. ':leases', 0, ended_by, 'LIMIT', 0, 1)[1]
  found.again = next_to_retry(job)
  if not (found.ended or found.again or found.cursor < found.total) then return nil end
  found.in_hand = redis.call('ZCOUNT', job .. ':leases', moment(now), '+inf')
  if is_interlude then
    -- A chunk whose lease ran out may crash the solver, and take the long search with it.
    local is_suspect = found.ended and not string.match(found.ended, '^%d+ %d+ 0 0 ')
    if is_suspect or found.in_hand > 0 or now < fields[6] + IDLE_SLOT_SECONDS then return nil end
  end
  return found
end

-- The lowest band goes first, but a small job has its own only for one chunk at a time. Of a band's jobs that
-- have waited longest, serve the one with the fewest chunks in hand. Plain turns would let a job of long
-- searches gather every core.
local best, rivals = nil, 0
for rank = 0, running - 1 do
  local id, score = unpack(redis.call('ZRANGE', turns, rank, rank, 'WITHSCORES'))
  local band = band_of(score)
  if best and band > best.rank or is_interlude and not is_small(band) then break end
  local found = not passed_over[id] and offer(id)
  if found then
    found.band, found.rank = band, is_small(band) and found.in_hand > 0 and band + SMALL or band
    local is_ahead = not best or found.rank < best.rank
    if is_ahead or found.rank == best.rank and found.in_hand < best.in_hand then best = found end
    rivals = is_ahead and 1 or rivals + (found.rank == band and 1 or 0)
    if best.in_hand <= 0 or rivals == RIVALS then break end
  end
end
if not best then return {} end
if best.is_other or worker == '' then return {best.id} end

local job, leases = prefix .. best.id, prefix .. best.id .. ':leases'
local ticket = redis.call('HINCRBY', job, 'tickets', 1)
local start, stop, expiries = best.cursor, math.min(best.cursor + best.size, best.total), 0
if best.ended then
  start, stop, expiries = string.match(best.ended, '^(%d+) (%d+) (%d+)')
  if tonumber(redis.call('ZSCORE', leases, best.ended)) > 0 then expiries = expiries + 1 end
  redis.call('ZREM', leases, best.ended)
  redis.call('HDEL', job, search_field(best.ended))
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
local band_end = '(' .. whole((best.band + 1) * BAND)
local last = redis.call('ZREVRANGEBYSCORE', turns, band_end, '-inf', 'WITHSCORES', 'LIMIT', 0, 1)[2]
redis.call('ZADD', turns, whole(last + 1), best.id)
return {best.id, lease, redis.call('ZRANGEBYSCORE', job .. ':blocks', whole(start), whole(start))[1]}
