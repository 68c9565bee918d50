-- The chunks that workers hold, as a job's name and then its leases, for each job that has any.
local turns = KEYS[1]
local prefix = ARGV[1]

local found = {}
for _, id in ipairs(redis.call('ZRANGE', turns, 0, -1)) do
  local held = held_leases(prefix .. id)
  if #held > 0 then table.insert(found, {redis.call('HGET', prefix .. id, 'name'), held}) end
end
return found
