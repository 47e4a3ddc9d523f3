#!lua
-- Takes player ARGV[1] off a board, if their entry holds the text ARGV[2].
local old = redis.call('HGET', KEYS[2], ARGV[1])
if old and string.find(old, ARGV[2], 1, true) then
  replace_entry(KEYS[1], KEYS[2], ARGV[1])
  redis.call('SPUBLISH', KEYS[1], '')
end
