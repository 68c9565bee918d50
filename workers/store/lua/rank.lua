-- Replace a job's list of its hardest unsettled boards. The arguments are pairs of a score and an offset.
local job, hardest_unsettled = unpack(KEYS)

redis.call('DEL', hardest_unsettled)
if #ARGV > 0 and redis.call('EXISTS', job) == 1 then redis.call('ZADD', hardest_unsettled, unpack(ARGV)) end
