// One character's state (#luck).

import { validatePool } from "./dice.mjs";
import { HIGHEST_LEVEL, LOWEST_LEVEL, isLevelNumber } from "./scale.mjs";
import {
  has,
  invalidLuck,
  isName,
  isObject,
  validateInteger,
  validateOptions,
  withoutUndefined,
} from "./validation.mjs";

/** @import { Luck, Tables } from "./types.mjs" */

// The Python library writes this into a luck that is saved by itself.
const LUCK_VERSION = 1;
/** @type {Luck} */
const DEFAULT_LUCK = { level: 8, pool: [10, 10, 10], doubles: false, tallies: {}, omen: null };
export const LUCK_KEYS = Object.keys(DEFAULT_LUCK);

/**
 * Validates a luck, and returns a deep copy with defaults for the missing keys.
 * @param {Tables} tables
 * @param {Partial<Luck> & {version?: number}} saved
 * @returns {Luck}
 */
export function validateLuck(tables, saved) {
  const given = validateOptions(saved, [...LUCK_KEYS, "version"], "A luck", "invalid_luck");
  const luck = { version: LUCK_VERSION, ...DEFAULT_LUCK, ...given };
  if (luck.version !== LUCK_VERSION) throw invalidLuck(`The version of a saved luck must be ${LUCK_VERSION}.`);
  if (!isLevelNumber(luck.level) || !has(tables.levels, luck.level)) {
    throw invalidLuck(`The level must be a whole number from ${LOWEST_LEVEL} to ${HIGHEST_LEVEL}.`);
  }
  if (typeof luck.doubles !== "boolean") throw invalidLuck("doubles must be true or false.");
  return {
    level: luck.level,
    pool: validatePool(tables, luck.pool, "invalid_luck"),
    doubles: luck.doubles,
    tallies: validateTallies(luck.tallies),
    omen: validateOmen(luck.omen),
  };
}

/** @param {Luck["tallies"]} tallies */
function validateTallies(tallies) {
  if (!isObject(tallies)) throw invalidLuck("The tallies must be an object of names and counts.");
  const entries = Object.entries(withoutUndefined(tallies));
  for (const [name, count] of entries) {
    if (!isName(name)) throw invalidLuck("A tally's name must have 1 to 200 characters.");
    validateInteger(count, "A tally's count", { low: 0, code: "invalid_luck" });
  }
  return Object.fromEntries(entries.filter(([, count]) => count > 0));
}

/** @param {Luck["omen"]} omen */
function validateOmen(omen) {
  if (omen === null) return null;
  const { shift, due } = validateOptions(omen, ["shift", "due"], "An omen", "invalid_luck");
  validateInteger(shift, "An omen's shift", { code: "invalid_luck" });
  validateInteger(due, "An omen's due", { low: 1, code: "invalid_luck" });
  return { shift, due };
}
