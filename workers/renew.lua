-- Extend a lease. Returns 0 if the search should stop: the lease was lost, or the job no longer runs.
local job, leases = KEYS[1], KEYS[3]
local lease, seconds = ARGV[1], tonumber(ARGV[2])

if redis.call('HGET', job, 'state') ~= 'running' or not redis.call('ZSCORE', leases, lease) then return 0 end
local time = redis.call('TIME')
-- A full Redis refuses ZADD unless the script has already written, and a search in hand should go on.
redis.call('ZREM', leases, lease)
redis.call('ZADD', leases, string.format('%.3f', tonumber(time[1]) + tonumber(time[2]) / 1e6 + seconds), lease)
return 1
