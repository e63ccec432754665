-- The core of the line protocol, and charms. From this folder: fortune-luck verify --core -- lua answer.lua

-- Look beside this file first, so that it runs from any folder and no installed json gets in the way.
local folder = string.match(arg[0], "^.*[/\\]") or "./"
package.path = folder .. "?.lua;" .. package.path

local fortune_luck = require("fortune_luck")
local json = require("json")
local exported_rules = require("rules")

local function luck_reply(luck)
  return {
    level = luck.level,
    pool = luck.pool,
    doubles = luck.doubles,
    tallies = luck.tallies,
    omen = luck.omen or json.null,
  }
end

local ops = {}

function ops.dice_needed(rules, request)
  local dice = fortune_luck.dice_needed(rules, request.luck, request.charm)
  return { dice = json.array(dice) }
end

function ops.check(rules, request)
  local result = fortune_luck.check(rules, request.luck, request.faces, request)
  local reply = {
    grade = result.grade,
    natural = result.natural or json.null,
    kept = result.kept or json.null,
    value = result.value or json.null,
    pattern = result.pattern or json.null,
    shift = result.shift,
    events = json.array(result.events),
    played_level = result.played_level,
    luck = luck_reply(result.luck),
  }
  if request.game_grades then
    reply.game_throws_used = result.game_throws_used
  end
  return reply
end

function ops.vane(rules, request)
  local reading = fortune_luck.vane(rules, request.luck, request.throws, request.pool)
  if not reading then
    return { error = "more_throws_needed", message = "The throws ran out before the reading ended." }
  end
  return {
    pattern = reading.pattern or json.null,
    throws_used = reading.throws_used,
    luck = luck_reply(reading.luck),
  }
end

function ops.fortune(rules, request)
  return fortune_luck.fortune(rules, request.faces, request)
end

local function answer(line)
  local request = json.decode(line)
  local op = ops[request.op]
  assert(op, "This port answers only dice_needed, check, vane and fortune.")
  assert(not request.rules, "This port reads no house rules; export them as rules.lua.")
  local rules = fortune_luck.with_options(exported_rules, request.options or {})
  return op(rules, request)
end

for line in io.lines() do
  local succeeded, reply = pcall(answer, line)
  if not succeeded then
    reply = { error = "invalid_request", message = reply }
  end
  io.stdout:write(json.encode(reply), "\n")
  io.stdout:flush()
end
