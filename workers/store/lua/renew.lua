-- Extend a lease. Returns 0 if the search should stop: the lease was lost, or the job no longer runs.
local leases, last_heard = unpack(KEYS)
local lease, seconds = ARGV[1], tonumber(ARGV[2])

if redis.call('ZREM', leases, lease) == 0 then return 0 end
redis.call('ZADD', leases, moment(now + seconds), lease)
note_heard(last_heard, seconds)
return 1
