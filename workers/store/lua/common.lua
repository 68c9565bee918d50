-- Put before every other script.
--
-- A full Redis refuses a script only at its first write, and only if that write could add data. So scripts
-- that must work when it is full begin by removing something, and the claim does not.
local time = redis.call('TIME')
local now = tonumber(time[1]) + tonumber(time[2]) / 1e6

-- Left to itself, Lua writes a number with 14 digits. Offsets stay below 2^53, so it holds them exactly.
local function whole(number) return string.format('%.0f', number) end
local function moment(seconds) return string.format('%.3f', seconds) end

-- Note that a worker was heard, and return whether leases that have run out may be taken over.
-- When no worker at all was heard, the fault was more likely Redis's, so their holders get time to renew.
local function note_heard(last_heard, lease_seconds)
  local fields = redis.call('HMGET', last_heard, 'heard', 'grace')
  local silence, grace = now - (tonumber(fields[1]) or now - 1), tonumber(fields[2]) or 0
  if silence > math.max(lease_seconds / 3, 2.5) then grace = now + lease_seconds / 3 end
  if silence > lease_seconds then redis.call('HSET', last_heard, 'since', moment(now)) end
  if math.abs(silence) > 0.5 then redis.call('HSET', last_heard, 'heard', moment(now), 'grace', moment(grace)) end
  return now >= grace
end

-- The next block of a retry that no worker has claimed, as "START STOP".
local function next_to_retry(job)
  local from = redis.call('HGET', job, 'retry_from')
  return from and redis.call('ZRANGEBYSCORE', job .. ':unsettled', from, '+inf', 'LIMIT', 0, 1)[1]
end

-- A running job's score in `turns` is its band, times BAND, plus its turn in that band. The band is minus its
-- priority, and SMALL less until the job has shown that it is not a small one.
local BAND, SMALL = 1e12, 3000
local function band_of(score) return math.floor(tonumber(score) / BAND) end
local function is_small(band) return band < -SMALL / 2 end

local function start_running(job, id, turns)
  local priority = tonumber(redis.call('HGET', job, 'priority')) or 0
  redis.call('ZADD', turns, whole((-priority - SMALL) * BAND), id)
end

local function count_as_large(id, turns)
  local score = redis.call('ZSCORE', turns, id)
  if score and is_small(band_of(score)) then redis.call('ZADD', turns, whole(score + SMALL * BAND), id) end
end

-- The field of a job that tells of a lease's long search.
local function search_field(lease) return 'search:' .. string.match(lease, '^%d+ %d+ %d+ (%d+)') end

-- Each lease that a worker holds, and then what is known of its long search.
local function held_leases(job)
  local found = {}
  for _, lease in ipairs(redis.call('ZRANGEBYSCORE', job .. ':leases', '(' .. moment(now), '+inf')) do
    table.insert(found, {lease, redis.call('HGET', job, search_field(lease)) or ''})
  end
  return found
end

local function stop_running(job, id, turns, state)
  redis.call('ZREM', turns, id)
  redis.call('HDEL', job, 'mark', 'next_mark')
  redis.call('HSET', job, 'state', state)
  if state ~= 'paused' then
    redis.call('HSET', job, 'finished', moment(now))
    redis.call('HDEL', job, 'retry_from', 'retry_undecided', 'retry_failed', 'retry_unsolvable')
  end
end

