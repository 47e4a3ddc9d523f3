#!lua
-- Changes a kept race, if its result is still ARGV[1]. Then come fields and values; '' deletes.
if redis.call('HGET', KEYS[1], 'result') ~= ARGV[1] then return 0 end
for i = 2, #ARGV, 2 do
  if ARGV[i + 1] == '' then
    redis.call('HDEL', KEYS[1], ARGV[i])
  else
    redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1])
  end
end
return 1
