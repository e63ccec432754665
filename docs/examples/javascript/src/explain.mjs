// Results as a GM would tell them. Every sentence comes from the catalogue (#wording).

import { poolText } from "./dice.mjs";
import { invalidRequest } from "./errors.mjs";
import { checkLines, secretCheckLines } from "./explain-check.mjs";
import { Rulebook } from "./rulebook.mjs";
import { safeLine, safeLines } from "./safe-text.mjs";
import { MEANINGS } from "./translations.mjs";
import { isListOf, isObject, readOptions } from "./values.mjs";
import { Wording, capitalised, signed } from "./wording.mjs";

/** @import { Check, FortuneRoll, Tables, VaneReading } from "./types.mjs" */

/**
 * @typedef {object} ExplainOptions
 * @property {boolean} [secret] For a player who is not to know their luck: no level, tally or shift.
 * @property {Wording | null} [wording] A translation.
 * @property {string | null} [roller] The name of who rolled.
 * @property {string[]} [touched] The names of those whom the events touch as well.
 */

const IN_ENGLISH = /* @__PURE__ */ new Wording();

/**
 * What happened and why, in a few lines of plain text. Escape it before it goes into HTML.
 * @param {Rulebook} book The one that gave the result.
 * @param {Check | VaneReading | FortuneRoll} result
 * @param {ExplainOptions} [options]
 */
export function explain(book, result, options = {}) {
  if (!(book instanceof Rulebook)) throw invalidRequest("explain needs the Rulebook first, and then its result.");
  const { secret, words, roller, touched } = readExplainOptions(options);
  const lines = resultLines(book.tables, result, secret, words);
  if (roller !== null) lines[0] = safeLine(words.say("party.roller", { name: roller, result: lines[0] }));
  if (touched.length > 0) lines.push(safeLine(words.say("party.touched", { names: words.items(touched) })));
  return lines.join("\n");
}

/** @param {ExplainOptions} options */
function readExplainOptions(options) {
  const given = readOptions(options, ["secret", "wording", "roller", "touched"], "explain");
  const { secret = false, roller = null, touched = [] } = given;
  const words = given.wording ?? IN_ENGLISH;
  if (typeof secret !== "boolean") throw invalidRequest("secret must be true or false.");
  if (!(words instanceof Wording)) throw invalidRequest("wording must come from new Wording(translation).");
  if (roller !== null && typeof roller !== "string") throw invalidRequest("roller must be a name.");
  if (!isListOf(touched, (name) => typeof name === "string")) throw invalidRequest("touched must be a list of names.");
  return { secret, words, roller, touched };
}

/**
 * Results are plain JSON, so their kinds are told apart by their keys.
 * @param {Tables} tables
 * @param {Check | VaneReading | FortuneRoll} result
 * @param {boolean} secret
 * @param {Wording} words
 */
function resultLines(tables, result, secret, words) {
  if (isObject(result)) {
    if ("before" in result) return checkAndEventLines(tables, result, secret, words);
    if ("throws" in result) return vaneLines(tables, result, secret, words).map(safeLine);
    if ("outcome" in result) return fortuneLines(tables, result, words);
  }
  throw invalidRequest("explain takes a check, a vane reading or a fortune roll.");
}

/**
 * @param {Tables} tables
 * @param {Check} result
 * @param {boolean} secret
 * @param {Wording} words
 */
function checkAndEventLines(tables, result, secret, words) {
  const told = secret ? secretCheckLines(result, words) : checkLines(tables, result, words);
  const lines = told.filter((line) => line !== "").map(safeLine);
  for (const event of result.events) {
    lines.push(safeLines(words.text(`event.${event}`, tables.events[event].text)));
  }
  return lines;
}

/**
 * @param {Tables} tables
 * @param {VaneReading} reading
 * @param {boolean} secret
 * @param {Wording} words
 */
function vaneLines(tables, reading, secret, words) {
  const headline = vaneHeadline(reading, secret, words);
  const { omen, level } = reading.luck;
  if (omen === null || secret) return [headline];
  const key = tables.levels[level].escape ? "vane.omen_waits" : "vane.omen";
  return [headline, words.say(key, { shift: signed(omen.shift), count: omen.due, level: words.level(level) })];
}

/**
 * @param {VaneReading} reading
 * @param {boolean} secret
 * @param {Wording} words
 */
function vaneHeadline(reading, secret, words) {
  const count = reading.throws.length;
  const pool = poolText(reading.pool);
  if (count === 0) return words.say("vane.pending");
  if (reading.pattern === null) return words.say("vane.calm", { count, pool });
  if (secret) return words.say("secret.vane");
  return words.say("vane.turns", {
    pool,
    nth: words.ordinal(count),
    faces: words.items(reading.throws[count - 1]),
    pattern: words.pattern(reading.pattern),
  });
}

/**
 * @param {Tables} tables
 * @param {FortuneRoll} roll
 * @param {Wording} words
 */
function fortuneLines(tables, roll, words) {
  let key = roll.lowest ? "fortune.lowest" : "fortune.highest";
  if (roll.faces.length === 1) key = "fortune.one_die";
  const outcomeKey = `outcome.${roll.outcome}`;
  const headline = words.say(key, { outcome: words.say(outcomeKey), faces: words.items(roll.faces), face: roll.face });

  const row = tables.fortune.outcomes[roll.outcome];
  /** @type {Record<string, string>} */
  const meanings = {};
  for (const name of MEANINGS) meanings[name] = words.text(`${outcomeKey}.${name}`, row[name]);

  const lines = [safeLine(capitalised(headline)), safeLines(words.say("fortune.meaning", meanings))];
  if (roll.thrown_by) lines.push(safeLine(whoThrows(roll.thrown_by, words)));
  return lines;
}

/**
 * @param {string} thrownBy
 * @param {Wording} words
 */
function whoThrows(thrownBy, words) {
  const key = `thrown_by.${thrownBy}`;
  if (words.has(key)) return words.say(key);
  // A house rule can name a thrower that the catalogue does not know.
  return words.say("fortune.thrown_by", { thrower: thrownBy.replace(/_/g, " ") });
}
