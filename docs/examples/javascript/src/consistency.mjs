// Whether tables of the right shape hold together, as the Python library requires (#house-rules).

import { sortNumbers } from "./dice.mjs";
import { GRADES, HIGHEST_LEVEL, LOWEST_LEVEL, isLevelNumber } from "./scale.mjs";
import { placesIn } from "./table-places.mjs";
import { has, invalidRules, isText, quote, validateInteger } from "./validation.mjs";

/** @import { Place } from "./table-places.mjs" */
/** @import { Tables } from "./types.mjs" */

const OUTCOMES = ["failure", "weak_success", "strong_success"];

/** @param {Tables} tables */
export function validateTables(tables) {
  validateLevelRows(tables);
  validatePatternRows(tables);
  if (Object.keys(tables.die_types).length === 0 || Object.keys(tables.die_counts).length === 0) {
    throw invalidRules("rules.die_types and rules.die_counts need at least one entry each.");
  }
  for (const place of placesIn(tables)) validatePlace(tables, place);
  validateBands("rules.margins", tables.margins, GRADES, null, null);
  validateBands("rules.fortune.outcomes", tables.fortune.outcomes, OUTCOMES, 1, tables.fortune.sides);
}

/**
 * A new tally or stance that no clause names can only be misspelt.
 * @param {Tables} base
 * @param {Tables} changed
 */
export function validateAdditions(base, changed) {
  const places = placesIn(changed);
  for (const table of /** @type {const} */ (["tallies", "karma"])) {
    const references = places.filter(({ shape }) => shape.kind === "text" && shape.refersTo === table);
    const named = new Set(references.map(({ value }) => value));
    for (const key of Object.keys(changed[table])) {
      if (has(base[table], key) || named.has(key)) continue;
      const known = Object.keys(base[table]).join(", ");
      throw invalidRules(`No clause reads the new entry ${quote(key)} of rules.${table}. The others are: ${known}.`);
    }
  }
}

/**
 * @param {Tables} tables
 * @param {Place} place
 */
function validatePlace(tables, { shape, value, path }) {
  switch (shape.kind) {
    case "integer":
      validateInteger(value, path, { low: shape.low, high: shape.high, code: "invalid_rules" });
      if (shape.odd && value % 2 === 0) throw invalidRules(`${path} must be an odd number, not ${value}.`);
      break;
    case "word":
      if (shape.choices.includes(value)) break;
      throw invalidRules(`${path} must be one of ${shape.choices.join(", ")}, not ${quote(value)}.`);
    case "text":
      if (!isText(value, shape.longest)) {
        throw invalidRules(`${path} must have 1 to ${shape.longest} characters, unlike ${quote(value)}.`);
      }
      if (shape.refersTo !== null && !has(tables[shape.refersTo], value)) {
        const known = Object.keys(tables[shape.refersTo]).join(", ");
        throw invalidRules(`${path} names ${quote(value)}, which is not in rules.${shape.refersTo}. That has: ${known}.`);
      }
      break;
    case "record":
      if (shape.name === "Effect") validateEffect(path, value);
      if (shape.name === "KarmaStance") validateBand(path, value);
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
  }
}

/** @param {Tables} tables */
function validatePatternRows({ patterns }) {
  const sequenceByThrow = new Map();
  for (const id of Object.keys(patterns)) {
    const path = `rules.patterns.${quote(id)}`;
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
 * @param {{at_least: any, at_most: any}} effect
 */
function validateEffect(path, effect) {
  if (!effect.at_least || !effect.at_most) return;
  if (GRADES.indexOf(effect.at_least) > GRADES.indexOf(effect.at_most)) {
    throw invalidRules(`${path}: at_least (${effect.at_least}) must not be above at_most (${effect.at_most}).`);
  }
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
