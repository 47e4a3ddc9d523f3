#!lua flags=no-writes
-- A room and the time, at one instant.
return {now(), redis.call('HGETALL', KEYS[1])}
