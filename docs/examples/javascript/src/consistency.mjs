// Whether tables of the right shape hold together, as the Python library requires (#house-rules).

import { MAX_SIDES, sortNumbers } from "./dice.mjs";
import { GRADES, HIGHEST_LEVEL, LOWEST_LEVEL, isLevelNumber } from "./scale.mjs";
import { has, invalidRules, isInteger, isName, isText, quote } from "./validation.mjs";

/** @import { Tables } from "./types.mjs" */
/** @typedef {{path: string, table: "tallies" | "events" | "karma", key: string}} Reference */

const MAX_POOL_SIZE = 99;
const MAX_PROSE_LENGTH = 500;
const TENDENCIES = ["very_bad", "bad", "neutral", "good", "very_good"];
const NARRATORS = ["gm", "player", "player_and_gm", "other_players", "table"];
const TOUCHED = ["roller", "party", "roller_and_close", "roller_or_close", "world"];
const OUTCOMES = ["failure", "weak_success", "strong_success"];

/** @param {Tables} tables */
export function validateTables(tables) {
  validateLevelRows(tables);
  validatePatternRows(tables);
  validateDiceRows(tables);
  validateEventRows(tables);
  validateBands("rules.margins", tables.margins, GRADES, null, null);
  for (const [name, stance] of Object.entries(tables.karma)) validateBand(`rules.karma.${quote(name)}`, stance);
  validateFortuneRows(tables);
  validateNames("rules.tallies", Object.keys(tables.tallies));
  validateNames("rules.karma", Object.keys(tables.karma));
  for (const { path, table, key } of referencesIn(tables)) {
    if (!has(tables[table], key)) {
      const known = Object.keys(tables[table]).join(", ");
      throw invalidRules(`${path} names ${quote(key)}, which is not in rules.${table}. That has: ${known}.`);
    }
  }
}

/**
 * A new tally or stance that no clause names can only be misspelt.
 * @param {Tables} base
 * @param {Tables} changed
 */
export function validateAdditions(base, changed) {
  const references = referencesIn(changed);
  for (const table of /** @type {const} */ (["tallies", "karma"])) {
    const named = new Set(references.filter((each) => each.table === table).map((each) => each.key));
    for (const key of Object.keys(changed[table])) {
      if (has(base[table], key) || named.has(key)) continue;
      const known = Object.keys(base[table]).join(", ");
      throw invalidRules(`No clause reads the new entry ${quote(key)} of rules.${table}. The others are: ${known}.`);
    }
  }
}

/** @param {Tables} tables */
function validateLevelRows({ levels }) {
  const numbers = Object.keys(levels).map(Number);
  if (numbers.length !== HIGHEST_LEVEL || !numbers.every(isLevelNumber)) {
    throw invalidRules(`rules.levels must be just ${LOWEST_LEVEL} to ${HIGHEST_LEVEL}, not ${numbers.join(", ")}.`);
  }
  for (const [level, row] of Object.entries(levels)) {
    const path = `rules.levels.${quote(level)}`;
    const isAlwaysNarrated = row.narration !== null && row.narration.every === null;
    if (row.escape !== null && !isAlwaysNarrated) {
      throw invalidRules(`${path} has an escape, so it needs a narration without "every".`);
    }
    validateEffect(`${path}.on_face.always`, row.on_face?.always);
    validateEffect(`${path}.on_face.then`, row.on_face?.then);
  }
}

/** @param {Tables} tables */
function validatePatternRows({ patterns }) {
  const sequenceByThrow = new Map();
  for (const [id, row] of Object.entries(patterns)) {
    const path = `rules.patterns.${quote(id)}`;
    if (row.up_to_level !== null && !isLevelNumber(row.up_to_level)) {
      throw invalidRules(`${path}.up_to_level must be at most ${HIGHEST_LEVEL}, not ${row.up_to_level}.`);
    }
    validateEffect(`${path}.then`, row.then);
    const [kind, name] = id.split(":");
    if (kind !== "sequence") {
      if (/^[1-9][0-9]{0,3}($|-)/.test(name) && name !== "1-high") continue;
      throw invalidRules(`${path} is no pattern. One is named like triple:6 or double:2-low, and 1s cannot lie high.`);
    }
    const thrown = throwOfSequence(path, name);
    if (sequenceByThrow.has(thrown)) {
      throw invalidRules(`${path} overlaps ${sequenceByThrow.get(thrown)}, since the same dice make both.`);
    }
    sequenceByThrow.set(thrown, id);
  }
}

/**
 * The dice that make a sequence, as one text.
 * @param {string} path
 * @param {string} name
 */
function throwOfSequence(path, name) {
  const parts = name.includes("-") ? name.split("-") : [...name];
  const [low, middle, last] = parts.map(Number);
  const high = last === 0 ? 10 : last;
  const hasTwoTens = low === 0 && high === 10;
  if (hasTwoTens || low >= middle || middle >= high || high > 9999) {
    throw invalidRules(`${path} must name three rising faces, like sequence:680 or sequence:9-11-13.`);
  }
  return sortNumbers([low === 0 ? 10 : low, middle, high]).join();
}

/**
 * @param {string} path
 * @param {{at_least: any, at_most: any} | null | undefined} effect
 */
function validateEffect(path, effect) {
  if (!effect?.at_least || !effect.at_most) return;
  if (GRADES.indexOf(effect.at_least) > GRADES.indexOf(effect.at_most)) {
    throw invalidRules(`${path}: at_least (${effect.at_least}) must not be above at_most (${effect.at_most}).`);
  }
}

/** @param {Tables} tables */
function validateDiceRows({ die_types: types, die_counts: counts, vane }) {
  if (Object.keys(types).length === 0 || Object.keys(counts).length === 0) {
    throw invalidRules("rules.die_types and rules.die_counts need at least one entry each.");
  }
  for (const [sides, row] of Object.entries(types)) {
    if (!isInteger(Number(sides), 2, MAX_SIDES)) {
      throw invalidRules(`rules.die_types takes dice of 2 to ${MAX_SIDES} sides, not ${quote(sides)}.`);
    }
    validateChoice(`rules.die_types.${quote(sides)}.tendency`, row.tendency, TENDENCIES);
  }
  for (const [count, row] of Object.entries(counts)) {
    validatePoolSize("rules.die_counts", Number(count));
    validateNames(`rules.die_counts.${quote(count)}`, [row.stability]);
  }
  validatePoolSize("rules.vane.fewest_dice", vane.fewest_dice);
}

/**
 * @param {string} path
 * @param {number} count
 */
function validatePoolSize(path, count) {
  if (count % 2 === 1 && count <= MAX_POOL_SIZE) return;
  throw invalidRules(`${path} takes an odd number of dice, up to ${MAX_POOL_SIZE}, not ${count}.`);
}

/** @param {Tables} tables */
function validateEventRows({ events }) {
  validateNames("rules.events", Object.keys(events));
  for (const [id, row] of Object.entries(events)) {
    const path = `rules.events.${quote(id)}`;
    validateChoice(`${path}.narrator`, row.narrator, NARRATORS);
    validateChoice(`${path}.touches`, row.touches, TOUCHED);
    validateProse(path, [row.text]);
  }
}

/** @param {Tables} tables */
function validateFortuneRows({ fortune }) {
  for (const [outcome, row] of Object.entries(fortune.outcomes)) {
    validateChoice("A key of rules.fortune.outcomes", outcome, OUTCOMES);
    validateProse(`rules.fortune.outcomes.${outcome}`, [row.for_roller, row.how_much, row.how_good]);
  }
  validateBands("rules.fortune.outcomes", fortune.outcomes, OUTCOMES, 1, fortune.sides);
  for (const [id, row] of Object.entries(fortune.entities)) {
    validateNames("rules.fortune.entities", [id, row.thrown_by, ...row.stats]);
  }
  validateNames("rules.fortune.modifiers", Object.keys(fortune.modifiers));
}

/**
 * Bands must run from low to high, without gap or overlap. Null is an open end.
 * @param {string} path
 * @param {Record<string, any>} table
 * @param {readonly string[]} order Its possible keys, from worst to best.
 * @param {number | null} low
 * @param {number | null} high
 */
function validateBands(path, table, order, low, high) {
  const bands = order.filter((key) => has(table, key)).map((key) => table[key]);
  if (bands.length === 0 || bands[0].low !== low || bands[bands.length - 1].high !== high) {
    const span = low === null ? "be open at both ends" : `run from ${low} to ${high}`;
    throw invalidRules(`${path}: the bands, from worst to best, must ${span}.`);
  }
  for (const band of bands) validateBand(path, band);
  for (let index = 1; index < bands.length; index++) {
    const end = bands[index - 1].high;
    const start = bands[index].low;
    if (end === null || start !== end + 1) {
      throw invalidRules(`${path}: a band ends at ${end} and the next starts at ${start}, but they must just meet.`);
    }
  }
}

/**
 * @param {string} path
 * @param {{low: number | null, high: number | null}} band
 */
function validateBand(path, { low, high }) {
  if (low === null || high === null || low <= high) return;
  throw invalidRules(`${path}: low (${low}) must not be above high (${high}).`);
}

/**
 * @param {string} path
 * @param {string} value
 * @param {string[]} choices
 */
function validateChoice(path, value, choices) {
  if (choices.includes(value)) return;
  throw invalidRules(`${path} must be one of ${choices.join(", ")}, not ${quote(value)}.`);
}

/**
 * @param {string} path
 * @param {string[]} names
 */
function validateNames(path, names) {
  for (const name of names) {
    if (!isName(name)) throw invalidRules(`${path}: a name has 1 to 200 characters, unlike ${quote(name)}.`);
  }
}

/**
 * @param {string} path
 * @param {string[]} texts
 */
function validateProse(path, texts) {
  for (const text of texts) {
    if (isText(text, MAX_PROSE_LENGTH)) continue;
    throw invalidRules(`${path}: a text has 1 to ${MAX_PROSE_LENGTH} characters, unlike ${quote(text)}.`);
  }
}

/**
 * Each tally, event and stance that a clause names.
 * @param {Tables} tables
 */
function referencesIn({ levels, patterns }) {
  /** @type {Reference[]} */
  const references = [];
  /** @type {(path: string, table: Reference["table"], keys: (string | null | undefined)[]) => void} */
  const add = (path, table, keys) => {
    for (const key of keys) {
      if (key) references.push({ path, table, key });
    }
  };
  for (const [level, row] of Object.entries(levels)) {
    const path = `rules.levels.${quote(level)}`;
    const clauses = [row.narration, row.escape, row.keep, row.on_face, row.companions];
    const tallies = clauses.map((clause) => clause?.every);
    add(path, "tallies", tallies);
    add(path, "events", [row.narration?.event]);
    add(path, "events", [...eventsNamedBy(row.on_face?.always), ...eventsNamedBy(row.on_face?.then)]);
    add(path, "karma", [row.karma]);
  }
  for (const [id, row] of Object.entries(patterns)) {
    const path = `rules.patterns.${quote(id)}`;
    add(path, "tallies", [row.every]);
    add(path, "events", [...row.events, ...eventsNamedBy(row.then), ...Object.values(row.naturally)]);
  }
  return references;
}

/** @param {{events: string[], already: string[]} | null | undefined} effect */
function eventsNamedBy(effect) {
  return effect ? [...effect.events, ...effect.already] : [];
}
