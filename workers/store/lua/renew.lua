-- Extend a lease, and note how far its search has come if that is a long one.
-- Returns 0 if the search should stop: the lease was lost, or the job no longer runs.
local job, leases, last_heard, turns = unpack(KEYS)
local id, lease, seconds, search = ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4]

if redis.call('ZREM', leases, lease) == 0 then return 0 end
redis.call('ZADD', leases, moment(now + seconds), lease)
note_heard(last_heard, seconds)
if search ~= '' then
  redis.call('HSET', job, search_field(lease), search)
  count_as_large(id, turns)
end
return 1
