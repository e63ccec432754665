// The reply to one request of the line protocol (#protocol).
// Every answer comes from the public API, so that the vectors prove what a plugin calls.

import { withHouseRules } from "../house-rules.mjs";
import { hasKeptAndLevel } from "./amount.mjs";
import { SeededDice, isDigits } from "./dice.mjs";
import { explain } from "./explain.mjs";
import { Party } from "./party.mjs";
import { Rulebook } from "./rulebook.mjs";
import { isGrade, isLevelNumber } from "./scale.mjs";
import { parseNewAmount, parseNewRoll } from "./slips.mjs";
import { TextRoll } from "./text-roll.mjs";
import { LuckError, has, invalidRequest, isInteger, isListOf, isName, isObject, quote } from "./validation.mjs";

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
  seed: (seed) => seed === null || isDigits(seed),
  text: (text) => text === null || typeof text === "string",
  table: (table) => LOOKUP_TABLES.includes(table),
  key: (key) => typeof key === "string",
  charm: isInteger,
  game_scores: (scores) => scores === null || isListOf(scores, isInteger),
  roll: (roll) => roll === null || typeof roll === "string",
  game_throws: (throws) => throws === null || Array.isArray(throws),
  after: (after) => after === null || (hasKeptAndLevel(after) && Object.keys(after).length === 2),
  lower_is_better: (flag) => typeof flag === "boolean",
  party: isObject,
  name: isName,
  events: (events) => isListOf(events, isName),
  calls: (calls) => isListOf(calls, isObject),
};

const RULE_KEYS = ["rules", "options"];
const PREVIEW_KEYS = [...RULE_KEYS, "influenced_by", "charm"];
const SECRET_KEYS = [...PREVIEW_KEYS, "difficulty", "modifier", "natural", "roll", "game_throws"];

const OPS = {
  dice_needed: { required: ["luck"], optional: [...RULE_KEYS, "charm"], answer: answerDiceNeeded },
  check: { required: ["luck", "faces"], optional: [...SECRET_KEYS, "game_grades", "game_scores"], answer: answerCheck },
  vane: { required: ["luck", "throws"], optional: [...RULE_KEYS, "pool"], answer: answerVane },
  fortune: { required: ["faces"], optional: ["rules", "stat", "position"], answer: answerFortune },
  stream: { required: ["sides"], optional: ["seed", "text"], answer: answerStream },
  karma: { required: ["luck", "amount"], optional: [...RULE_KEYS, "adjustment"], answer: answerKarma },
  vane_dice_needed: { required: ["luck", "face"], optional: RULE_KEYS, answer: answerVaneDice },
  lookup: { required: ["table", "key"], optional: ["rules"], answer: answerLookup },
  game_throws_needed: { required: ["luck"], optional: PREVIEW_KEYS, answer: answerGameThrowsNeeded },
  preview: { required: ["luck"], optional: PREVIEW_KEYS, answer: answerPreview },
  fortune_dice_needed: { required: [], optional: ["rules", "stat", "position"], answer: answerFortuneDice },
  text_roll: { required: ["text", "faces"], optional: [], answer: answerTextRoll },
  amount: { required: ["text", "throws"], optional: ["rules", "after", "lower_is_better"], answer: answerAmount },
  secret_words: { required: ["luck", "faces"], optional: SECRET_KEYS, answer: answerSecretWords },
  reach: { required: ["party", "name"], optional: ["rules", "events"], answer: answerReach },
  party: { required: ["party", "calls"], optional: ["rules"], answer: answerParty },
};

// What the op `party` can ask of a party's own dice.
const CALLS = {
  check: { required: ["name"], optional: ["roll", "difficulty", "charm"], make: callCheck },
  amount: { required: ["text"], optional: ["lower_is_better"], make: callAmount },
  vane: { required: ["name"], optional: [], make: callVane },
  fortune: { required: [], optional: ["stat"], make: callFortune },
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
  validateFields(op, OPS[op], fields);
  for (const call of fields.calls ?? []) validateCall(call);
  return request;
}

function validateCall(callAndFields) {
  const { call, ...fields } = callAndFields;
  if (!Object.keys(CALLS).includes(call)) throw invalidRequest(`call must be one of ${Object.keys(CALLS).join(", ")}.`);
  validateFields(call, CALLS[call], fields);
}

function validateFields(name, { required, optional }, fields) {
  const known = [...required, ...optional];
  for (const key of required) {
    if (!has(fields, key)) throw invalidRequest(`${name} needs the key ${key}.`);
  }
  for (const [key, value] of Object.entries(fields)) {
    if (!known.includes(key)) {
      throw invalidRequest(`${name} does not take ${quote(key)}. It takes: ${known.join(", ")}.`);
    }
    if (!FIELD_TESTS[key](value)) throw invalidRequest(`${key} has the wrong type or range.`);
  }
  validateGrading(fields);
  if (known.includes("game_throws") && Boolean(fields.roll) !== Boolean(fields.game_throws)) {
    throw invalidRequest("roll and game_throws go together.");
  }
  // A text that is refused is reported before any fault in the rules (#errors).
  if (typeof fields.roll === "string") parseNewRoll(fields.roll);
  if (name === "amount") parseNewAmount(fields.text);
}

/** A check has one way to its natural grade. */
function validateGrading(fields) {
  const { natural = null, game_grades: grades = null, game_scores: scores = null, roll = null } = fields;
  const gradesLuckDice = natural !== null || has(fields, "difficulty") || has(fields, "modifier");
  const ways = [gradesLuckDice, grades !== null, roll !== null].filter(Boolean);
  if (ways.length > 1) {
    throw invalidRequest("game_grades and roll go neither together, nor with natural, difficulty or modifier.");
  }
  if (scores !== null && scores.length !== grades?.length) {
    throw invalidRequest("game_scores must have one score for each of game_grades.");
  }
}

function answerDiceNeeded(book, request) {
  return { dice: book.diceNeeded(request.luck, { charm: request.charm }) };
}

function makeCheck(book, request) {
  const { difficulty, modifier, influenced_by: influencedBy, charm, roll, game_throws: gameThrows } = request;
  const terms = { difficulty, modifier, influencedBy, charm, roll, gameThrows };
  if (request.natural) terms.grader = () => request.natural;
  if (request.game_grades) {
    // The protocol gives grades without faces. No rule reads a game's faces, so any will do.
    const scores = request.game_scores ?? [];
    terms.gameThrows = request.game_grades.map((grade, index) => ({ faces: [1], grade, score: scores[index] }));
  }
  return book.check(request.luck, request.faces, terms);
}

function answerCheck(book, request) {
  const result = makeCheck(book, request);
  const { grade, natural, faces, kept, face, value, pattern, shift, omen_shift, events, luck, steps } = result;
  const reply = { grade, natural, faces, kept, face, value, pattern, shift, omen_shift, events, luck, steps };
  if (request.game_grades || request.roll) reply.game_throws_used = result.game_throws.length;
  if (request.game_scores || request.roll) reply.game_counted = result.game_counted;
  if (request.charm) reply.played_level = result.played_level;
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

function answerGameThrowsNeeded(book, request) {
  const terms = { influencedBy: request.influenced_by, charm: request.charm };
  return { game_throws: book.gameThrowsNeeded(request.luck, terms) };
}

function answerPreview(book, request) {
  const terms = { influencedBy: request.influenced_by, charm: request.charm };
  const { dice, kept, game_throws, countdowns, played_level } = book.preview(request.luck, terms);
  return { dice, kept, game_throws, countdowns, played_level };
}

function answerFortuneDice(book, request) {
  return { dice: book.fortuneDice({ stat: request.stat, position: request.position }) };
}

function answerTextRoll(book, request) {
  const roll = new TextRoll(request.text);
  const { total, natural_roll, grade, score } = roll.read(request.faces);
  return { pool: roll.pool, total, natural_roll, grade, score };
}

function answerAmount(book, request) {
  const terms = { after: request.after, lowerIsBetter: request.lower_is_better };
  const amount = book.amount(request.text, request.throws, terms);
  return { total: amount.total, faces: amount.faces, throws_used: amount.throws.length };
}

function answerSecretWords(book, request) {
  const text = explain(book, makeCheck(book, request), { secret: true });
  return { lines: text.split("\n") };
}

/** A party's own rules take the place of the request's. */
function readParty(saved, book) {
  return saved.rules ? Party.fromDict(saved) : Party.fromDict(saved, book);
}

function answerReach(book, { party: saved, name, events = [] }) {
  const party = readParty(saved, book);
  const levels = party.influences(name).map((other) => [other.name, other.level]);
  return { influences: Object.fromEntries(levels), touched: party.touched(name, { events }) };
}

function answerParty(book, request) {
  let party = readParty(request.party, book);
  if (!request.party.seed) throw invalidRequest("The party needs a seed.");
  let latestCheck = null;
  const results = [];
  for (const call of request.calls) {
    const made = CALLS[call.call].make(party, call, latestCheck);
    party = made.party;
    if (call.call === "check") latestCheck = made.result;
    results.push(made.reply);
  }
  return { results, party: party.toDict() };
}

function callCheck(before, { name, roll, difficulty, charm }) {
  const { result, party } = before.play(name, { roll, difficulty, charm });
  return { result, party, reply: { faces: result.faces, game_throws: result.game_throws, grade: result.grade } };
}

function callAmount(before, call, latestCheck) {
  const { result, party } = before.amount(call.text, { after: latestCheck, lowerIsBetter: call.lower_is_better });
  return { result, party, reply: { throws: result.throws, total: result.total } };
}

function callVane(before, call) {
  const { result, party } = before.vane(call.name);
  return { result, party, reply: { throws: result.throws, pattern: result.pattern } };
}

function callFortune(before, call) {
  const { result, party } = before.fortune({ stat: call.stat });
  return { result, party, reply: { faces: result.faces, outcome: result.outcome } };
}
