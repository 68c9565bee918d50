-- Pause, resume, cancel, retry, upgrade or delete a job, if it is in a state that allows it.
-- Returns {the state before, the state after}, or nothing if there is no such job.
-- `plan` is JSON, for an upgrade, or taking up a job that has ended. It was made from the job's `revision`, and if that is no
-- longer so, the state after is 'changed'. It has:
--   fields     to set in the job
--   waiting    leases for the boards that a cancel gave up
--   checks     for a retry, the spans of the blocks with a loss to check
--   searches   for a retry, whether it solves any board again
--   misplaced  the unsettled boards that are listed in `hardest`
local job, boards, leases, blocks, unsettled, counts, hardest, hardest_unsettled, jobs, names, turns = unpack(KEYS)
local id, action, plan = ARGV[1], ARGV[2], ARGV[3] and cjson.decode(ARGV[3])

local before = redis.call('HGET', job, 'state')
if not before then return {} end
local has_ended = before == 'done' or before == 'cancelled'
if plan and plan.revision ~= redis.call('HGET', job, 'revision') then return {before, 'changed'} end

local function run()
  redis.call('HDEL', job, 'finished')
  redis.call('HSET', job, 'state', 'running')
  start_running(job, id, turns)
end

-- Taking the leases back fixes the counts at once; each search stops when it next tries to renew.
local function recall_leases()
  for _, lease in ipairs(redis.call('ZRANGEBYSCORE', leases, '(0', '+inf')) do
    redis.call('ZREM', leases, lease)
    redis.call('HDEL', job, search_field(lease))
    redis.call('ZADD', leases, 0, string.match(lease, '^%d+ %d+ %d+') .. ' 0 -')
  end
end

-- Only while no lease is held, so that no worker of an earlier release can still commit to the job.
local function rewrite()
  for _, offset in ipairs(plan.misplaced) do
    local score = redis.call('ZSCORE', hardest, offset)
    if redis.call('ZREM', hardest, offset) == 1 then redis.call('ZADD', hardest_unsettled, score, offset) end
  end
  for field, value in pairs(plan.fields) do redis.call('HSET', job, field, value) end
end

local function take_up()
  run()
  rewrite()
  redis.call('HINCRBY', job, 'retries', 1)
end

if action == 'delete' then
  redis.call('ZREM', turns, id)
  redis.call('ZREM', jobs, id)
  redis.call('HDEL', names, redis.call('HGET', job, 'name'))
  redis.call('UNLINK', job, boards, leases, blocks, unsettled, counts, hardest, hardest_unsettled)
  return {before, before}
elseif action == 'pause' and before == 'running' then
  stop_running(job, id, turns, 'paused')
  recall_leases()
elseif action == 'upgrade' and #held_leases(job) == 0 then
  recall_leases()
  rewrite()
elseif action == 'resume' and before == 'paused' then
  run()
elseif action == 'cancel' and not has_ended then
  stop_running(job, id, turns, 'cancelled')
  redis.call('DEL', leases)
  redis.call('HSET', job, 'cursor', redis.call('HGET', job, 'total'))
elseif action == 'resume' and before == 'cancelled' and plan then
  take_up()
  for _, lease in ipairs(plan.waiting) do redis.call('ZADD', leases, 0, lease) end
elseif action == 'retry' and has_ended and (plan.searches or #plan.checks > 0) then
  take_up()
  redis.call('HDEL', job, 'worked', 'spent')
  if plan.searches then redis.call('DEL', hardest_unsettled) end
  for _, span in ipairs(plan.checks) do redis.call('ZADD', unsettled, string.match(span, '^%d+'), span) end
else
  return {before, before}
end
redis.call('HINCRBY', job, 'revision', 1)
return {before, redis.call('HGET', job, 'state')}
