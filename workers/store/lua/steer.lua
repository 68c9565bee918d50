-- Pause, resume, cancel, retry or delete a job, if it is in a state that allows it.
-- Returns {the state before, the state after}, or nothing if there is no such job.
-- A retry is given the job's new spec, format and memory limit,
-- and then the unsettled boards that are listed in `hardest`.
local job, boards, leases, blocks, unsettled, counts, hardest, hardest_unsettled, jobs, names, turns = unpack(KEYS)
local id, action, spec, format, memory = unpack(ARGV)

local before = redis.call('HGET', job, 'state')
if not before then return {} end
local has_ended = before == 'done' or before == 'cancelled'

local function run()
  redis.call('HDEL', job, 'finished')
  redis.call('HSET', job, 'state', 'running')
  start_running(job, id, turns)
end

if action == 'delete' then
  redis.call('ZREM', turns, id)
  redis.call('ZREM', jobs, id)
  redis.call('HDEL', names, redis.call('HGET', job, 'name'))
  redis.call('UNLINK', job, boards, leases, blocks, unsettled, counts, hardest, hardest_unsettled)
  return {before, before}
elseif action == 'pause' and before == 'running' then
  stop_running(job, id, turns, 'paused')
  -- Taking the leases back fixes the counts at once; each search stops when it next tries to renew.
  for _, lease in ipairs(redis.call('ZRANGEBYSCORE', leases, '(0', '+inf')) do
    redis.call('ZREM', leases, lease)
    redis.call('HDEL', job, search_field(lease))
    redis.call('ZADD', leases, 0, string.match(lease, '^%d+ %d+ %d+') .. ' 0 -')
  end
elseif action == 'resume' and before == 'paused' then
  run()
elseif action == 'cancel' and not has_ended then
  stop_running(job, id, turns, 'cancelled')
  redis.call('DEL', leases)
  redis.call('HSET', job, 'cursor', redis.call('HGET', job, 'total'))
elseif action == 'retry' and has_ended and redis.call('ZCARD', unsettled) > 0 then
  local open = redis.call('HMGET', counts, 'undecided', 'failed')
  run()
  redis.call('HDEL', job, 'worked', 'spent')
  redis.call('HINCRBY', job, 'retries', 1)
  redis.call('DEL', hardest_unsettled)
  for i = 6, #ARGV do redis.call('ZREM', hardest, ARGV[i]) end
  redis.call('HSET', job, 'spec', spec, 'memory', memory, 'retry_from', 0)
  -- An ended job has no leases, so no worker of an earlier release can still commit to it.
  if tonumber(redis.call('HGET', job, 'format')) < tonumber(format) then redis.call('HSET', job, 'format', format) end
  redis.call('HSET', job, 'retry_undecided', open[1] or 0, 'retry_failed', open[2] or 0)
else
  return {before, before}
end
redis.call('HINCRBY', job, 'revision', 1)
return {before, redis.call('HGET', job, 'state')}
