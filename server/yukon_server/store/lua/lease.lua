#!lua
-- Renews the lease of node ARGV[1] for ARGV[2] milliseconds, and lists the nodes that have one.
local time = now()
redis.call('ZADD', KEYS[1], time + ARGV[2], ARGV[1])
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', time)
return redis.call('ZRANGE', KEYS[1], 0, -1)
