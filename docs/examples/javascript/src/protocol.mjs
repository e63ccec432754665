// The reply to one request of the line protocol (#protocol).
// Every answer comes from the public API, so that the vectors prove what a plugin calls.

import { withHouseRules } from "../house-rules.mjs";
import { planAmount } from "./amount.mjs";
import { SeededDice, isDigits } from "./dice.mjs";
import { explain } from "./explain.mjs";
import { CALLS, answerNewParty, answerParty, answerReach } from "./protocol-party.mjs";
import { Rulebook } from "./rulebook.mjs";
import { isGrade } from "./scale.mjs";
import { STANDARD } from "./standard.mjs";
import { validateTerms } from "./terms.mjs";
import { TextRoll } from "./text-roll.mjs";
import {
  LuckError,
  has,
  invalidLuck,
  invalidRequest,
  isInteger,
  isListOf,
  isName,
  isObject,
  quote,
} from "./validation.mjs";
import { Wording } from "./wording.mjs";

const LOOKUP_TABLES = ["levels", "events", "die_types", "die_counts", "outcomes", "entities", "modifiers"];

// The test that each field must pass before any house rules are applied (#errors).
// The fields that are missing here are left to the library.
const FIELD_TESTS = {
  luck: isObject,
  rules: isObject,
  more_rules: isObject,
  options: isObject,
  faces: Array.isArray,
  throws: Array.isArray,
  natural: (grade) => grade === null || isGrade(grade),
  game_grades: (grades) => grades === null || Array.isArray(grades),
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
  key: isName,
  game_scores: (scores) => scores === null || isListOf(scores, isInteger),
  after: (after) => after === null || Object.keys(after).length === 2,
  party: isObject,
  name: isName,
  events: isListOfNames,
  calls: (calls) => isListOf(calls, isObject),
  dice: (dice) => dice === null || isSavedDice(dice),
  alone: (flag) => typeof flag === "boolean",
  joins: (name) => name === null || isName(name),
  members: (members) => isListOf(members, isNewMember),
  companions: (lists) => lists === null || (isObject(lists) && Object.values(lists).every(isListOfNames)),
  any_seed: (seed) => seed === null || typeof seed === "string" || isInteger(seed),
  request: isObject,
  secret: (flag) => typeof flag === "boolean",
  wording: (wording) => wording === null || isObject(wording),
  roller: (name) => name === null || isName(name),
  touched: isListOfNames,
  entity: (name) => name === null || isName(name),
};

function isListOfNames(names) {
  return isListOf(names, isName);
}

function isNewMember(member) {
  return isObject(member) && Object.keys(member).length === 2 && isName(member.name) && isObject(member.luck);
}

function isSavedDice(dice) {
  if (!isObject(dice)) return false;
  const { version = 1, seed, draws, ...others } = dice;
  return version === 1 && isDigits(seed) && isInteger(draws, 0) && Object.keys(others).length === 0;
}

const RULE_KEYS = ["rules", "options"];
const PREVIEW_KEYS = [...RULE_KEYS, "influenced_by", "charm"];
const SECRET_KEYS = [...PREVIEW_KEYS, "difficulty", "modifier", "natural", "roll", "game_throws"];
const CHECK_KEYS = [...SECRET_KEYS, "game_grades", "game_scores"];

const OPS = {
  dice_needed: { required: ["luck"], optional: [...RULE_KEYS, "charm"], answer: answerDiceNeeded },
  check: { required: ["luck", "faces"], optional: CHECK_KEYS, answer: answerCheck },
  vane: { required: ["luck", "throws"], optional: [...RULE_KEYS, "pool"], answer: answerVane },
  fortune: { required: ["faces"], optional: ["rules", "stat", "position"], answer: answerFortune },
  stream: { required: ["sides"], optional: ["seed", "text"], answer: answerStream },
  karma: { required: ["luck", "amount"], optional: [...RULE_KEYS, "adjustment"], answer: answerKarma },
  vane_dice_needed: { required: ["luck", "face"], optional: RULE_KEYS, answer: answerVaneDice },
  lookup: { required: ["table", "key"], optional: ["rules", "more_rules"], answer: answerLookup },
  game_throws_needed: { required: ["luck"], optional: PREVIEW_KEYS, answer: answerGameThrowsNeeded },
  preview: { required: ["luck"], optional: PREVIEW_KEYS, answer: answerPreview },
  fortune_dice_needed: { required: [], optional: ["rules", "stat", "position"], answer: answerFortuneDice },
  text_roll: { required: ["text", "faces"], optional: [], answer: answerTextRoll },
  amount: { required: ["text", "throws"], optional: ["rules", "after", "lower_is_better"], answer: answerAmount },
  secret_words: { required: ["luck", "faces"], optional: SECRET_KEYS, answer: answerSecretWords },
  steps: { required: ["luck", "faces"], optional: CHECK_KEYS, answer: answerSteps },
  words: { required: ["request"], optional: ["secret", "wording", "roller", "touched"], answer: answerWords },
  reach: { required: ["party", "name"], optional: ["rules", "events"], answer: answerReach },
  party: { required: ["party", "calls"], optional: ["rules", "dice"], answer: answerParty },
  new_party: { required: ["members", "calls"], optional: ["rules", "companions", "any_seed"], answer: answerNewParty },
};

// The requests whose results the op `words` tells.
const TOLD_OPS = {
  check: { ...OPS.check, make: makeCheck },
  amount: { ...OPS.amount, make: makeAmount },
  vane: { ...OPS.vane, make: makeReading },
  fortune: { ...OPS.fortune, optional: [...OPS.fortune.optional, "entity"], make: makeFortuneRoll },
  preview: { ...OPS.preview, make: makePreview },
};

/** The reply to one line. An error is returned as a reply, not thrown. */
export async function answerLine(tables, line) {
  try {
    const request = parseRequest(line);
    return await OPS[request.op].answer(bookFor(tables, request), request);
  } catch (error) {
    // Every other input has been validated, so any other error comes from inconsistent tables.
    const code = error instanceof LuckError ? error.code : "invalid_rules";
    return { error: code, message: error.message };
  }
}

function bookFor(tables, { rules, options, luck = {} }) {
  const book = new Rulebook(rules ? withHouseRules(tables, rules) : tables, options);
  if (has(luck, "version")) throw invalidLuck("A luck in a request has no version.");
  return book;
}

function parseRequest(line) {
  let request;
  try {
    request = JSON.parse(line);
  } catch {
    request = null;
  }
  if (!isObject(request)) throw invalidRequest("A request must be one JSON object on one line.");
  validateByKind(request, "op", OPS);
  if (request.request) validateByKind(request.request, "op", TOLD_OPS);
  for (const call of request.calls ?? []) validateByKind(call, "call", CALLS);
  return request;
}

/** Validates an object as the kind that one of its keys names. */
function validateByKind(object, key, kinds) {
  const { [key]: kind, ...fields } = object;
  const names = Object.keys(kinds);
  if (!names.includes(kind)) throw invalidRequest(`${key} must be one of ${names.join(", ")}.`);
  validateFields(kind, kinds[kind], fields);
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
    const test = FIELD_TESTS[key];
    if (test && !test(value)) throw invalidRequest(`${key} has the wrong type or range.`);
  }
  const { roll = null, game_throws: throws = null, game_grades: grades = null, game_scores: scores = null } = fields;
  if (known.includes("game_throws") && (roll === null) !== (throws === null)) {
    throw invalidRequest("roll and game_throws go together.");
  }
  if (roll !== null && grades !== null) throw invalidRequest("game_grades does not go with roll.");
  if (scores !== null && scores.length !== grades?.length) {
    throw invalidRequest("game_scores must have one score for each of game_grades.");
  }
  // The library's own tests, made early so that they come before any fault in the rules (#errors).
  validateTerms(termsOfCheck(fields));
  if (name === "amount") planAmount(STANDARD, fields.text, termsOfAmount(fields));
}

function termsOfCheck(request) {
  const { difficulty, modifier, influenced_by: influencedBy, charm, roll, game_throws: gameThrows } = request;
  const terms = { difficulty, modifier, influencedBy, charm, roll, gameThrows };
  if (request.natural) terms.grader = () => request.natural;
  if (request.game_grades) {
    // The protocol gives grades without faces, so a throw is just its place in the list.
    const scores = request.game_scores ?? [];
    terms.gameThrows = request.game_grades.map((grade, index) => ({ faces: [index], grade, score: scores[index] }));
  }
  return terms;
}

function termsOfAmount(request) {
  return { after: request.after, lowerIsBetter: request.lower_is_better };
}

function answerDiceNeeded(book, request) {
  return { dice: book.diceNeeded(request.luck, { charm: request.charm }) };
}

function makeCheck(book, request) {
  return book.check(request.luck, request.faces, termsOfCheck(request));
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

function makeReading(book, request) {
  return book.vane(request.luck, request.throws, request.pool);
}

function answerVane(book, request) {
  const reading = makeReading(book, request);
  return { pattern: reading.pattern, throws_used: reading.throwsUsed, luck: reading.luck };
}

function makeFortuneRoll(book, { faces, stat, position, entity }) {
  return book.fortune(faces, { stat, position, entity });
}

function answerFortune(book, request) {
  const roll = makeFortuneRoll(book, request);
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

function answerLookup(book, { table, key, more_rules: moreRules }) {
  const tables = moreRules ? withHouseRules(book.tables, moreRules) : book.tables;
  const rows = tables[table] ?? tables.fortune[table];
  if (!has(rows, key)) throw invalidRequest(`The table ${table} has no row ${quote(key)}.`);
  return rows[key];
}

function answerGameThrowsNeeded(book, request) {
  const terms = { influencedBy: request.influenced_by, charm: request.charm };
  return { game_throws: book.gameThrowsNeeded(request.luck, terms) };
}

function makePreview(book, request) {
  return book.preview(request.luck, { influencedBy: request.influenced_by, charm: request.charm });
}

function answerPreview(book, request) {
  const { dice, kept, game_throws, countdowns, played_level } = makePreview(book, request);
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

function makeAmount(book, request) {
  return book.amount(request.text, request.throws, termsOfAmount(request));
}

function answerAmount(book, request) {
  const amount = makeAmount(book, request);
  return { total: amount.total, faces: amount.faces, throws_used: amount.throws.length };
}

function answerSteps(book, request) {
  return { steps: makeCheck(book, request).steps };
}

function answerSecretWords(book, request) {
  const text = explain(book, makeCheck(book, request), { secret: true });
  return { lines: text.split("\n") };
}

function answerWords(baseBook, { request, secret, wording: translation, roller, touched }) {
  const book = bookFor(baseBook.tables, request);
  const result = TOLD_OPS[request.op].make(book, request);
  const wording = translation ? new Wording(translation, { tables: book.tables }) : null;
  const text = explain(book, result, { secret, wording, roller, touched });
  return { lines: text.split("\n") };
}
