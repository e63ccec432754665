// Tests of the values that a caller passes in.

import { LuckError } from "./errors.mjs";

// Sums of a few such numbers stay below 2^53, where JavaScript starts to round.
const LARGEST_INTEGER = 1e15;
const LONGEST_NAME = 200;
const LONGEST_QUOTE = 60;

/** @param {any} value */
export function isInteger(value, low = -LARGEST_INTEGER, high = LARGEST_INTEGER) {
  return Number.isInteger(value) && low <= value && value <= high;
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * @param {unknown} value
 * @param {(item: any) => boolean} isItem
 */
export function isListOf(value, isItem) {
  // The copy fills the holes of a sparse array, which `every` would skip.
  return Array.isArray(value) && [...value].every((item) => isItem(item));
}

/**
 * @param {unknown} value
 * @param {number} longest In characters, of which an emoji is one and not two.
 * @returns {value is string}
 */
export function isText(value, longest) {
  return typeof value === "string" && value !== "" && [...value].length <= longest;
}

/** @param {unknown} value */
export function isName(value) {
  return isText(value, LONGEST_NAME);
}

/**
 * Own keys only: `"constructor" in table` is true of every table.
 * @param {object} table
 * @param {string | number} key
 */
export function has(table, key) {
  return Object.prototype.hasOwnProperty.call(table, key);
}

/**
 * A caller's text, as an error message shows it.
 * @param {unknown} text
 */
export function quote(text) {
  return JSON.stringify(String(text).slice(0, LONGEST_QUOTE));
}

/**
 * A copy without the keys that are undefined, which means "not given".
 * @template {object} T
 * @param {T} object
 * @returns {T}
 */
export function withoutUndefined(object) {
  const given = Object.entries(object).filter(([, value]) => value !== undefined);
  return /** @type {T} */ (Object.fromEntries(given));
}

/**
 * The options that were given. An unknown one is refused, so that a typo is never ignored.
 * @template {object} T
 * @param {T} options
 * @param {string[]} known
 * @param {string} subject What takes them, as the start of a sentence.
 * @returns {T}
 */
export function readOptions(options, known, subject, code = "invalid_request") {
  const choices = known.join(", ");
  if (!isObject(options) || options instanceof Map) {
    throw new LuckError(code, `${subject} takes an object, with any of these keys: ${choices}.`);
  }
  const given = withoutUndefined(options);
  for (const key of Object.keys(given)) {
    if (!known.includes(key)) {
      throw new LuckError(code, `${subject} does not take ${quote(key)}. It takes: ${choices}.`);
    }
  }
  return given;
}
