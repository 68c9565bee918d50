-- Note that a worker is alive, and forget those that have long been silent.
local workers = KEYS[1]
local description, listed_seconds = ARGV[1], tonumber(ARGV[2])

redis.call('ZREMRANGEBYSCORE', workers, 0, moment(now - listed_seconds))
redis.call('ZADD', workers, moment(now), description)
