#!lua
-- Takes races that are due, and hides them from other nodes for ARGV[1] milliseconds.
local time = now()
local due = redis.call('ZRANGE', KEYS[1], '-inf', time, 'BYSCORE', 'LIMIT', 0, 200)
for _, race in ipairs(due) do redis.call('ZADD', KEYS[1], time + ARGV[1], race) end
return due
