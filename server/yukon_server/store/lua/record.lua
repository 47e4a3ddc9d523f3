#!lua
-- Keeps a finished race, unless it is kept already. ARGV: fields and values.
if redis.call('EXISTS', KEYS[1]) == 0 then
  for i = 1, #ARGV, 2 do redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1]) end
end
return redis.call('HGET', KEYS[1], 'result')
