-- Lease one chunk, from the job that has waited longest for its turn.
-- Returns {id, lease}, {id} for a job in a later format, or nothing when there is no work.
--
-- A lease is "START STOP LOSSES TICKET WORKER", scored by when it ends. One that ends at 0 was handed back.
-- Offsets count from the start of the job and stay below 2^53, so Lua holds them exactly.
local turns = KEYS[1]
local prefix, format, worker, seconds = ARGV[1], tonumber(ARGV[2]), ARGV[3], tonumber(ARGV[4])
local passed_over = {}
for i = 5, #ARGV do passed_over[ARGV[i]] = true end

local time = redis.call('TIME')
local now = tonumber(time[1]) + tonumber(time[2]) / 1e6

local function claim(id)
  local job, leases = prefix .. id, prefix .. id .. ':leases'
  local fields = redis.call('HMGET', job, 'format', 'cursor', 'total', 'chunk')
  if tonumber(fields[1]) > format then return {id} end

  local start, total, losses = tonumber(fields[2]), tonumber(fields[3]), 0
  local stop = math.min(start + tonumber(fields[4]), total)
  local ended = redis.call('ZRANGEBYSCORE', leases, 0, string.format('%.3f', now), 'LIMIT', 0, 1)[1]
  if not ended and start == total then return nil end

  -- The first write is one that a full Redis refuses, so that no work starts which could not be stored.
  local ticket = redis.call('HINCRBY', job, 'tickets', 1)
  if ended then
    local from, to, lost = string.match(ended, '^(%d+) (%d+) (%d+)')
    start, stop, losses = tonumber(from), tonumber(to), tonumber(lost)
    if tonumber(redis.call('ZSCORE', leases, ended)) > 0 then losses = losses + 1 end
    redis.call('ZREM', leases, ended)
  else
    redis.call('HSET', job, 'cursor', string.format('%.0f', stop))
  end
  local lease = string.format('%.0f %.0f %.0f %.0f ', start, stop, losses, ticket) .. worker
  redis.call('ZADD', leases, string.format('%.3f', now + seconds), lease)

  local last = redis.call('ZRANGE', turns, -1, -1)[1]
  redis.call('ZADD', turns, string.format('%.0f', tonumber(redis.call('ZSCORE', turns, last)) + 1), id)
  return {id, lease}
end

for _, id in ipairs(redis.call('ZRANGE', turns, 0, -1)) do
  local claimed = not passed_over[id] and claim(id)
  if claimed then return claimed end
end
return {}
