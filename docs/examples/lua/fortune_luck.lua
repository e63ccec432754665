-- The rules of fortune_luck for Lua 5.1 and up, in the order of the specification.
--
-- `rules` is always the table that rules.lua returns. No argument is changed, and none is validated.
-- Hosts sandbox their scripts, so this file loads nothing and uses no metatables.

local fortune_luck = {}

local DEFAULT_POOL = { 10, 10, 10 }
local DEFAULT_DIFFICULTY = 6

local GRADE_RANK = {
  catastrophic_failure = 1,
  exceptional_failure = 2,
  special_failure = 3,
  failure = 4,
  success = 5,
  special_success = 6,
  exceptional_success = 7,
  miraculous_success = 8,
}

-- Lists and tables ------------------------------------------------------------------------------

local function copy(original)
  local result = {}
  for key, value in pairs(original) do
    result[key] = value
  end
  return result
end

local function append_all(list, items)
  for _, item in ipairs(items) do
    table.insert(list, item)
  end
end

local function contains(items, wanted)
  for _, item in pairs(items) do
    if item == wanted then
      return true
    end
  end
  return false
end

local function first_few(list, count)
  local result = {}
  for index = 1, math.min(count, #list) do
    result[index] = list[index]
  end
  return result
end

local function name_of_range(ranges, number)
  for name, range in pairs(ranges) do
    local low = range.low or -math.huge
    local high = range.high or math.huge
    if low <= number and number <= high then
      return name
    end
  end
end

-- The scale -------------------------------------------------------------------------------------

local function level_row(rules, level)
  -- Not tostring, which gives "8.0" for a float from Lua 5.3 on.
  return rules.levels[string.format("%d", level)]
end

local function top_level(rules)
  local count = 0
  for _ in pairs(rules.levels) do
    count = count + 1
  end
  return count
end

local function shifted_level(rules, level, shift)
  local capped = math.min(level + shift, top_level(rules))
  return math.max(capped, 1)
end

-- A charm never leads into a level that has an escape, nor out of one.
local function charmed_level(rules, level, charm)
  if level_row(rules, level).escape then
    return level
  end
  local goal = shifted_level(rules, level, charm)
  local step = 1
  if charm < 0 then
    step = -1
  end
  local played = level
  while played ~= goal and not level_row(rules, played + step).escape do
    played = played + step
  end
  return played
end

local function goes(direction, shift)
  if direction == "up" then
    return shift > 0
  end
  return shift < 0
end

--- A whole luck, from any of its keys or from nothing. It is plain data: save it whole.
function fortune_luck.new_luck(rules, saved)
  saved = saved or {}
  local middle_level = math.ceil(top_level(rules) / 2)
  local luck = {
    level = saved.level or middle_level,
    pool = copy(saved.pool or DEFAULT_POOL),
    doubles = saved.doubles or false,
    tallies = {},
  }
  for name, count in pairs(saved.tallies or {}) do
    if count > 0 then
      luck.tallies[name] = count
    end
  end
  if saved.omen then
    luck.omen = copy(saved.omen)
  end
  return luck
end

-- Only new_luck makes a luck from nothing, so that a misspelt variable cannot wipe one.
local function whole_luck(rules, luck)
  if type(luck) ~= "table" then
    error("A luck must be a table, not " .. tostring(luck) .. ". new_luck makes a new one.", 0)
  end
  return fortune_luck.new_luck(rules, luck)
end

--- The same rules with some of the GM's options set, such as { any_die = true }.
function fortune_luck.with_options(rules, options)
  local changed = copy(rules)
  changed.options = copy(rules.options)
  for name, value in pairs(options) do
    assert(rules.options[name] ~= nil, "There is no option called " .. name .. ".")
    changed.options[name] = value
  end
  return changed
end

-- Patterns --------------------------------------------------------------------------------------

local function real_faces(pool, faces)
  local result = copy(faces)
  for index, face in ipairs(faces) do
    if face == 0 then
      result[index] = pool[index]
    end
  end
  return result
end

local function three_dice(faces)
  local sorted = copy(faces)
  table.sort(sorted)
  local centre = math.ceil(#sorted / 2)
  return { low = sorted[1], middle = sorted[centre], high = sorted[#sorted] }
end

-- Gives nil for a pattern that is not in the table, or does not count at this level.
local function counting_pattern(rules, luck, key, dice)
  local row = rules.patterns[key]
  if not row then
    return nil
  end
  if row.up_to_level and luck.level > row.up_to_level then
    return nil
  end
  return { key = key, kind = string.match(key, "^%a+"), row = row, dice = dice }
end

local function find_triple(rules, luck, dice)
  local key = string.format("triple:%d", dice.low)
  if not rules.patterns[key] then
    local last_digit_or_ten = (dice.low - 1) % 10 + 1
    key = string.format("triple:%d", last_digit_or_ten)
  end
  return counting_pattern(rules, luck, key, dice)
end

local function find_sequence(rules, luck, dice)
  local function written(form, as_read)
    local key = string.format(form, as_read.low, as_read.middle, as_read.high)
    return counting_pattern(rules, luck, key, as_read)
  end

  local with_dashes = written("sequence:%d-%d-%d", dice)
  if with_dashes then
    return with_dashes
  end
  if dice.high < 10 then
    return written("sequence:%d%d%d", dice)
  end
  if dice.high > 10 then
    return nil
  end
  -- A key writes a ten as 0. It stays a ten in last place, and is read as a zero in first.
  local zero_last = string.format("sequence:%d%d0", dice.low, dice.middle)
  if rules.patterns[zero_last] then
    return counting_pattern(rules, luck, zero_last, dice)
  end
  return written("sequence:%d%d%d", { low = 0, middle = dice.low, high = dice.middle })
end

local function find_double(rules, luck, dice)
  local side = "high"
  if dice.middle == dice.low then
    side = "low"
  end
  local key = string.format("double:%d-%s", dice.middle, side)
  return counting_pattern(rules, luck, key, dice)
end

local function find_pattern(rules, luck, faces)
  if #faces == 1 then
    return nil
  end
  local dice = three_dice(faces)
  if dice.low == dice.high then
    return find_triple(rules, luck, dice)
  end
  local has_pair = dice.middle == dice.low or dice.middle == dice.high
  if has_pair and luck.doubles then
    return find_double(rules, luck, dice)
  end
  if not has_pair and rules.options.sequences then
    return find_sequence(rules, luck, dice)
  end
  return nil
end

-- One check -------------------------------------------------------------------------------------

-- The steps share one `check`: what they read, and the result that they fill in.
local function begin_check(rules, luck, charm)
  local before = whole_luck(rules, luck)
  local played_level = charmed_level(rules, before.level, charm or 0)
  return {
    rules = rules,
    before = before,
    after = whole_luck(rules, luck),
    played_level = played_level,
    -- The roll is made by the row of the played level, and luck moves by the character's own.
    row = level_row(rules, played_level),
    own_row = level_row(rules, before.level),
    faces = {},
    events = {},
    shift = 0,
    omen_shift = 0,
    game_throws_used = 0,
  }
end

-- Gives whether the tally fires. It counts from before the check, so two clauses make one tick.
local function tick(check, tally)
  if not tally then
    return true
  end
  local count = (check.before.tallies[tally] or 0) + 1
  if count >= check.rules.tallies[tally] then
    check.after.tallies[tally] = nil
    return true
  end
  check.after.tallies[tally] = count
  return false
end

local function apply_effect(check, effect)
  if not effect then
    return
  end
  local old_grade = check.grade
  if effect.at_most and GRADE_RANK[check.grade] > GRADE_RANK[effect.at_most] then
    check.grade = effect.at_most
  end
  if effect.at_least and GRADE_RANK[check.grade] < GRADE_RANK[effect.at_least] then
    check.grade = effect.at_least
  end
  append_all(check.events, effect.events)
  if check.grade == old_grade then
    append_all(check.events, effect.already)
  end
end

-- Step 1.
local function narrate(check)
  local row = check.row
  local narrated = false
  if row.narration then
    narrated = tick(check, row.narration.every)
  end
  if narrated then
    check.grade = row.narration.grade
    table.insert(check.events, row.narration.event)
  end
  if row.escape then
    check.throws_dice = tick(check, row.escape.every)
  else
    check.throws_dice = not narrated
  end
end

local function is_way_out(escape, pattern)
  return pattern.kind ~= "double" and goes(escape.direction, pattern.row.shift)
end

-- Step 2.
local function read_dice(check, faces)
  check.faces = real_faces(check.before.pool, faces)
  check.dice = three_dice(check.faces)
  local pattern = find_pattern(check.rules, check.before, check.faces)
  if not pattern then
    return
  end
  if check.row.escape and not is_way_out(check.row.escape, pattern) then
    return
  end
  check.pattern = pattern
  check.dice = pattern.dice
end

local function pulled_die(check, influenced_by)
  local clauses = {}
  if check.row.keep then
    table.insert(clauses, check.row.keep)
  end
  for _, level in pairs(influenced_by) do
    local clause = level_row(check.rules, level).companions
    if clause then
      table.insert(clauses, clause)
    end
  end

  local pulls = {}
  for _, clause in ipairs(clauses) do
    local fired = tick(check, clause.every)
    if fired then
      table.insert(pulls, clause.die)
    end
  end

  for _, die in ipairs(pulls) do
    if die ~= pulls[1] then
      return "middle"
    end
  end
  return pulls[1] or "middle"
end

-- Step 3.
local function keep_die(check, influenced_by)
  if not check.row.escape then
    check.kept = pulled_die(check, influenced_by)
  end
  -- An ignored roll comes second, because the pulls' tallies tick all the same.
  if check.pattern and check.pattern.row.instead then
    check.grade = check.pattern.row.instead
    check.events = {}
    check.kept = nil
  end
end

local function is_adjusted(check)
  local adjust = check.row.adjust
  return adjust ~= nil and adjust.kept == check.kept
end

local function count_game_throws(check)
  if not check.kept then
    return 0
  end
  if check.kept == "middle" then
    return 1
  end
  if is_adjusted(check) then
    return 3
  end
  return 2
end

local function is_better_throw(inputs, one, other)
  local grades, scores = inputs.game_grades, inputs.game_scores
  if grades[one] ~= grades[other] then
    return GRADE_RANK[grades[one]] > GRADE_RANK[grades[other]]
  end
  return scores ~= nil and scores[one] > scores[other]
end

-- The worst or best throw counts: by grade, then by score, and then the first.
local function grade_game_roll(check, inputs)
  check.game_throws_used = count_game_throws(check)
  assert(#inputs.game_grades >= check.game_throws_used, "There are too few game_grades for this check.")
  local counted = 1
  for throw = 2, check.game_throws_used do
    if check.kept == "high" and is_better_throw(inputs, throw, counted) then
      counted = throw
    elseif check.kept == "low" and is_better_throw(inputs, counted, throw) then
      counted = throw
    end
  end
  check.game_counted = counted
  return inputs.game_grades[counted]
end

-- Step 4.
local function grade_roll(check, inputs)
  check.face = check.dice[check.kept]
  check.value = check.face + (inputs.modifier or 0)
  if is_adjusted(check) then
    local adjust = check.row.adjust
    check.value = check.value + adjust.times * check.dice[adjust.by]
  end

  if inputs.game_grades then
    check.natural = grade_game_roll(check, inputs)
  elseif inputs.natural then
    check.natural = inputs.natural
  else
    local difficulty = inputs.difficulty or DEFAULT_DIFFICULTY
    check.natural = name_of_range(check.rules.margins, check.value - difficulty)
  end
  check.grade = check.natural
end

local function shows_face(check, face)
  if check.rules.options.any_die then
    return contains(check.faces, face)
  end
  return check.face == face
end

-- Step 5.
local function apply_face_clause(check)
  local clause = check.row.on_face
  if not clause or not shows_face(check, clause.face) then
    return
  end
  apply_effect(check, clause.always)
  local fired = tick(check, clause.every)
  if fired then
    apply_effect(check, clause["then"]) -- `then` is a keyword, so no dot can reach it.
  end
end

local function kind_of_grade(grade)
  if GRADE_RANK[grade] >= GRADE_RANK.success then
    return "success"
  end
  return "failure"
end

-- Step 6.
local function apply_pattern_clauses(check)
  local row = check.pattern.row
  append_all(check.events, row.events)
  if not check.natural then
    return
  end
  if not row.still or row.still == kind_of_grade(check.grade) then
    local fired = tick(check, row.every)
    if fired then
      apply_effect(check, row["then"])
    end
    check.pattern_tally_fired = fired and row.every ~= nil
  end
  local natural_event = row.naturally[check.natural]
  if natural_event then
    table.insert(check.events, natural_event)
  end
end

local function lacks_needed_face(check)
  local needed_faces = check.own_row.sequences_need
  for _, face in ipairs(needed_faces) do
    if contains(check.dice, face) then
      return false
    end
  end
  return #needed_faces > 0
end

-- Step 7.
local function shift_luck(check)
  local shift = check.pattern.row.shift
  local is_sequence = check.pattern.kind == "sequence"
  if is_sequence and check.rules.options.reverse_sequences and check.pattern_tally_fired then
    shift = -shift
  end
  if is_sequence and lacks_needed_face(check) then
    return
  end
  if check.own_row.only_shifts and not goes(check.own_row.only_shifts, shift) then
    return
  end
  check.shift = shift
  check.after.level = shifted_level(check.rules, check.after.level, shift)
end

-- Step 8.
local function advance_omen(check)
  local omen = check.after.omen
  if not omen or check.own_row.escape then
    return
  end
  if omen.due > 1 then
    omen.due = omen.due - 1
    return
  end
  check.omen_shift = omen.shift
  check.after.level = shifted_level(check.rules, check.after.level, omen.shift)
  check.after.omen = nil
end

local function restart_tallies(check)
  for _, row in pairs(check.rules.levels) do
    for _, clause in pairs(row) do
      if type(clause) == "table" and clause.every then
        check.after.tallies[clause.every] = nil
      end
    end
  end
end

--- The sides of each die that the next check throws: none, if it is only narrated.
function fortune_luck.dice_needed(rules, luck, charm)
  local check = begin_check(rules, luck, charm)
  narrate(check)
  if check.throws_dice then
    return check.before.pool
  end
  return {}
end

--- How often to throw the game's own dice for the next check, from 0 to 3.
-- It is known before any die is thrown. Only an ignored roll then uses fewer.
function fortune_luck.game_throws_needed(rules, luck, influenced_by, charm)
  local check = begin_check(rules, luck, charm)
  narrate(check)
  if check.throws_dice then
    keep_die(check, influenced_by or {})
  end
  return count_game_throws(check)
end

--- Resolve one check. The result's `luck` is the character's from now on.
-- `inputs` may hold difficulty, modifier, influenced_by, charm, and one of natural and game_grades.
-- game_scores may give each of those grades a score. The result's game_counted is the throw that counted.
function fortune_luck.check(rules, luck, faces, inputs)
  inputs = inputs or {}
  local check = begin_check(rules, luck, inputs.charm)
  narrate(check)
  if check.throws_dice then
    read_dice(check, faces)
    keep_die(check, inputs.influenced_by or {})
  end
  if check.kept then
    grade_roll(check, inputs)
    apply_face_clause(check)
  end
  if check.pattern then
    apply_pattern_clauses(check)
    shift_luck(check)
  end
  advance_omen(check)
  if rules.options.restart_tallies and check.after.level ~= check.before.level then
    restart_tallies(check)
  end
  return {
    grade = check.grade,
    natural = check.natural,
    faces = check.faces,
    kept = check.kept,
    face = check.face,
    value = check.value,
    pattern = check.pattern and check.pattern.key,
    shift = check.shift,
    omen_shift = check.omen_shift,
    events = check.events,
    game_throws_used = check.game_throws_used,
    game_counted = check.game_counted,
    played_level = check.played_level,
    luck = check.after,
  }
end

-- Around a check --------------------------------------------------------------------------------

--- Those of a character's companions whom their luck reaches.
function fortune_luck.reached(rules, luck, companions)
  local level = whole_luck(rules, luck).level
  return first_few(companions, level_row(rules, level).reach)
end

--- The level of each member whose luck reaches `name`, by name: pass it as influenced_by.
-- `party` holds { luck = ..., companions = { names, in order } } under each member's name.
function fortune_luck.influences(rules, party, name)
  local levels = {}
  for member_name, member in pairs(party) do
    local luck = whole_luck(rules, member.luck)
    local reached = fortune_luck.reached(rules, luck, member.companions or {})
    if contains(reached, name) then
      levels[member_name] = luck.level
    end
  end
  return levels
end

--- Those of the roller's companions whom any of a check's events touches as well.
function fortune_luck.touched(rules, events, companions)
  local reach = 0
  for _, event in ipairs(events) do
    reach = math.max(reach, rules.events[event].reach)
  end
  return first_few(companions, reach)
end

--- Read the vane from the throws so far, of `pool` or else the luck's own.
-- Gives nil while the reading needs another throw.
function fortune_luck.vane(rules, luck, throws, pool)
  local after = whole_luck(rules, luck)
  if after.omen then
    return { throws_used = 0, luck = after }
  end
  for count = 1, rules.vane.throws do
    if not throws[count] then
      return nil
    end
    local faces = real_faces(pool or after.pool, throws[count])
    local pattern = find_pattern(rules, after, faces)
    if pattern then
      after.omen = { shift = pattern.row.shift, due = count }
      return { pattern = pattern.key, throws_used = count, luck = after }
    end
  end
  return { throws_used = rules.vane.throws, luck = after }
end

-- Fortune rolls ---------------------------------------------------------------------------------

local function fortune_count(rules, inputs)
  inputs = inputs or {}
  local stat = inputs.stat or rules.fortune.no_stat_dice
  return stat + (inputs.position or 0)
end

--- The sides of each die that a fortune roll throws. `inputs` may hold stat and position.
function fortune_luck.fortune_dice(rules, inputs)
  local count = fortune_count(rules, inputs)
  if count < 1 then
    count = rules.fortune.empty_pool_dice
  end
  local dice = {}
  for index = 1, count do
    dice[index] = rules.fortune.sides
  end
  return dice
end

--- Resolve a fortune roll, with the `inputs` that fortune_dice was given.
function fortune_luck.fortune(rules, faces, inputs)
  local dice = three_dice(faces)
  local face = dice.high
  if fortune_count(rules, inputs) < 1 then
    face = dice.low
  end
  return { face = face, outcome = name_of_range(rules.fortune.outcomes, face) }
end

return fortune_luck
