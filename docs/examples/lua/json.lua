-- As much JSON as the line protocol needs. It trusts its input, and writes only whole numbers.

local json = {}

--- Stands for null when writing, since a table cannot hold nil. A null that is read becomes nil.
json.null = {}

local ARRAY = {}

--- Mark a list as an array, since an empty table could as well be an object.
function json.array(list)
  return setmetatable(list, ARRAY)
end

-- Reading: each reader takes the text and a position, and gives a value and the position after it.

local ESCAPED = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }

local read_value

-- Gives the next character that is not white space, and its position.
local function peek(text, position)
  local found = string.find(text, "%S", position)
  assert(found, "The JSON ends too soon.")
  return string.sub(text, found, found), found
end

-- Lua has no utf8 library before 5.3.
local function to_utf8(code)
  if code < 0x80 then
    return string.char(code)
  end
  local tail = ""
  local room_in_lead = 0x40
  while code >= room_in_lead do
    tail = string.char(0x80 + code % 0x40) .. tail
    code = math.floor(code / 0x40)
    room_in_lead = math.floor(room_in_lead / 2)
  end
  local lead_marker = 0x100 - 2 * room_in_lead
  return string.char(lead_marker + code) .. tail
end

local function read_escape(text, position)
  local high, low = string.match(text, "^\\u([dD][89abAB]%x%x)\\u([dD][c-fC-F]%x%x)", position)
  if high then
    local high_bits = tonumber(high, 16) - 0xD800
    local low_bits = tonumber(low, 16) - 0xDC00
    return to_utf8(0x10000 + high_bits * 0x400 + low_bits), position + 12
  end
  local digits = string.match(text, "^\\u(%x%x%x%x)", position)
  if digits then
    return to_utf8(tonumber(digits, 16)), position + 6
  end
  local character = string.sub(text, position + 1, position + 1)
  return ESCAPED[character] or character, position + 2
end

local function read_string(text, position)
  local pieces = {}
  position = position + 1
  while true do
    local stop = string.find(text, '["\\]', position)
    assert(stop, "A JSON string is not closed.")
    table.insert(pieces, string.sub(text, position, stop - 1))
    if string.sub(text, stop, stop) == '"' then
      return table.concat(pieces), stop + 1
    end
    local character
    character, position = read_escape(text, stop)
    table.insert(pieces, character)
  end
end

local function read_array(text, position)
  local array = json.array({})
  local mark
  mark, position = peek(text, position + 1)
  while mark ~= "]" do
    if mark == "," then
      position = position + 1
    end
    local item
    item, position = read_value(text, position)
    table.insert(array, item)
    mark, position = peek(text, position)
  end
  return array, position + 1
end

local function read_object(text, position)
  local object = {}
  local mark
  mark, position = peek(text, position + 1)
  while mark ~= "}" do
    if mark == "," then
      position = position + 1
    end
    local key, value
    key, position = read_value(text, position)
    mark, position = peek(text, position)
    assert(mark == ":", "A JSON key has no colon after it.")
    value, position = read_value(text, position + 1)
    object[key] = value
    mark, position = peek(text, position)
  end
  return object, position + 1
end

local function read_word(text, position)
  local word = string.match(text, "^[%w.+-]*", position)
  local after = position + #word
  if word == "null" then
    return nil, after
  end
  if word == "true" or word == "false" then
    return word == "true", after
  end
  local number = tonumber(word)
  assert(number, "This is not JSON.")
  return number, after
end

function read_value(text, position)
  local mark, start = peek(text, position)
  if mark == "{" then
    return read_object(text, start)
  end
  if mark == "[" then
    return read_array(text, start)
  end
  if mark == '"' then
    return read_string(text, start)
  end
  return read_word(text, start)
end

function json.decode(text)
  local value = read_value(text, 1)
  return value
end

-- Writing.

local function escape(character)
  return string.format("\\u%04x", string.byte(character))
end

function json.encode(value)
  if value == json.null then
    return "null"
  end
  if type(value) == "boolean" then
    return tostring(value)
  end
  if type(value) == "number" then
    -- Not tostring, which keeps only 14 digits in Lua 5.1.
    return string.format("%.0f", value)
  end
  if type(value) == "string" then
    local escaped = string.gsub(value, '[%c"\\]', escape)
    return '"' .. escaped .. '"'
  end

  local pieces = {}
  if getmetatable(value) == ARRAY or #value > 0 then
    for _, item in ipairs(value) do
      table.insert(pieces, json.encode(item))
    end
    return "[" .. table.concat(pieces, ",") .. "]"
  end
  for key, item in pairs(value) do
    table.insert(pieces, json.encode(key) .. ":" .. json.encode(item))
  end
  return "{" .. table.concat(pieces, ",") .. "}"
end

return json
