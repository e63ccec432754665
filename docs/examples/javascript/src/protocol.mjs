// The reply to one request of the line protocol (#protocol).

import { withHouseRules } from "../house-rules.mjs";
import { SeededDice } from "./dice.mjs";
import { Rulebook } from "./rulebook.mjs";
import { isGrade, isLevelNumber } from "./scale.mjs";
import { LuckError, has, invalidRequest, isInteger, isListOf, isObject, quote } from "./validation.mjs";

const LOOKUP_TABLES = ["levels", "events", "die_types", "die_counts", "outcomes", "entities", "modifiers"];

// The test that each field must pass before any house rules are applied (#errors).
const FIELD_TESTS = {
  luck: isObject,
  rules: isObject,
  options: isObject,
  faces: Array.isArray,
  throws: Array.isArray,
  difficulty: isInteger,
  modifier: isInteger,
  influenced_by: (levels) => isListOf(levels, isLevelNumber),
  natural: (grade) => grade === null || isGrade(grade),
  game_grades: (grades) => grades === null || isListOf(grades, isGrade),
  pool: (pool) => pool === null || isListOf(pool, isInteger),
  face: isInteger,
  stat: (stat) => stat === null || isInteger(stat),
  position: isInteger,
  amount: isInteger,
  adjustment: isInteger,
  sides: (sides) => isListOf(sides, isInteger),
  seed: (seed) => seed === null || typeof seed === "string",
  text: (text) => text === null || typeof text === "string",
  table: (table) => LOOKUP_TABLES.includes(table),
  key: (key) => typeof key === "string",
};

const OPS = {
  dice_needed: { required: ["luck"], optional: ["rules", "options"], answer: answerDiceNeeded },
  check: {
    required: ["luck", "faces"],
    optional: ["rules", "options", "difficulty", "modifier", "influenced_by", "natural", "game_grades"],
    answer: answerCheck,
  },
  vane: { required: ["luck", "throws"], optional: ["rules", "options", "pool"], answer: answerVane },
  fortune: { required: ["faces"], optional: ["rules", "stat", "position"], answer: answerFortune },
  stream: { required: ["sides"], optional: ["seed", "text"], answer: answerStream },
  karma: { required: ["luck", "amount"], optional: ["rules", "options", "adjustment"], answer: answerKarma },
  vane_dice_needed: { required: ["luck", "face"], optional: ["rules", "options"], answer: answerVaneDice },
  lookup: { required: ["table", "key"], optional: ["rules"], answer: answerLookup },
};

/** The reply to one line. An error is returned as a reply, not thrown. */
export function answerLine(tables, line) {
  try {
    const request = parseRequest(line);
    const houseTables = withHouseRules(tables, request.rules ?? {});
    const book = new Rulebook(houseTables, request.options);
    return OPS[request.op].answer(book, request);
  } catch (error) {
    // Every other input has been validated, so any other error comes from inconsistent tables.
    const code = error instanceof LuckError ? error.code : "invalid_rules";
    return { error: code, message: error.message };
  }
}

function parseRequest(line) {
  let request;
  try {
    request = JSON.parse(line);
  } catch {
    request = null;
  }
  if (!isObject(request)) throw invalidRequest("A request must be one JSON object on one line.");
  const { op, ...fields } = request;
  if (!Object.keys(OPS).includes(op)) throw invalidRequest(`op must be one of ${Object.keys(OPS).join(", ")}.`);
  validateFields(op, fields);
  return request;
}

function validateFields(op, fields) {
  const known = [...OPS[op].required, ...OPS[op].optional];
  for (const key of OPS[op].required) {
    if (!has(fields, key)) throw invalidRequest(`${op} needs the key ${key}.`);
  }
  for (const [key, value] of Object.entries(fields)) {
    if (!known.includes(key)) throw invalidRequest(`${op} does not take ${quote(key)}. It takes: ${known.join(", ")}.`);
    if (!FIELD_TESTS[key](value)) throw invalidRequest(`${key} has the wrong type or range.`);
  }
  const hasOtherGrading = fields.natural || has(fields, "difficulty") || has(fields, "modifier");
  if (fields.game_grades && hasOtherGrading) {
    throw invalidRequest("game_grades cannot be used with natural, difficulty or modifier.");
  }
}

function answerDiceNeeded(book, request) {
  return { dice: book.diceNeeded(request.luck) };
}

function answerCheck(book, request) {
  const terms = { difficulty: request.difficulty, modifier: request.modifier, influencedBy: request.influenced_by };
  if (request.natural) terms.grader = () => request.natural;
  // The protocol gives grades without faces. No rule reads a game's faces, so any will do.
  if (request.game_grades) terms.gameThrows = request.game_grades.map((grade) => ({ faces: [1], grade }));

  const result = book.check(request.luck, request.faces, terms);
  const { grade, natural, faces, kept, face, value, pattern, shift, omen_shift, events, luck, steps } = result;
  const reply = { grade, natural, faces, kept, face, value, pattern, shift, omen_shift, events, luck, steps };
  if (request.game_grades) reply.game_throws_used = result.game_throws.length;
  return reply;
}

function answerVane(book, request) {
  const reading = book.vane(request.luck, request.throws, request.pool);
  return { pattern: reading.pattern, throws_used: reading.throwsUsed, luck: reading.luck };
}

function answerFortune(book, request) {
  const roll = book.fortune(request.faces, { stat: request.stat, position: request.position });
  return { faces: roll.faces, face: roll.face, lowest: roll.lowest, outcome: roll.outcome };
}

function answerStream(book, { sides, seed = null, text = null }) {
  if (seed !== null && text !== null) throw invalidRequest("stream takes a seed or a text, but not both.");
  if (seed !== null) return { faces: new SeededDice(seed).rollAll(sides) };
  if (text !== null) return { faces: SeededDice.fromText(text).rollAll(sides) };
  throw invalidRequest("stream needs a seed or a text.");
}

function answerKarma(book, request) {
  return book.karma(request.luck, request.amount, request.adjustment);
}

function answerVaneDice(book, request) {
  return { dice: book.vaneDice(request.luck, request.face) };
}

function answerLookup(book, { table, key }) {
  const rows = book.tables[table] ?? book.tables.fortune[table];
  if (!has(rows, key)) throw invalidRequest(`The table ${table} has no row ${quote(key)}.`);
  return rows[key];
}
