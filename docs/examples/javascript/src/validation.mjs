// Validating input: the error that it throws, and tests of single values.

// Sums of a few such numbers stay below 2^53, where JavaScript starts to round.
const MAX_INTEGER = 1e15;
const MAX_NAME_LENGTH = 200;
const MAX_QUOTE_LENGTH = 60;

/** Bad input. The `code` is one of the line protocol's (#errors). */
export class LuckError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = "LuckError";
    this.code = code;
  }
}

/**
 * Throws a LuckError unless the condition holds.
 * @param {unknown} condition
 * @param {string} code
 * @param {string} message
 * @returns {asserts condition}
 */
export function need(condition, code, message) {
  if (!condition) throw new LuckError(code, message);
}

/** @param {string} message */
export function invalidRequest(message) {
  return new LuckError("invalid_request", message);
}

/** @param {string} message */
export function invalidRules(message) {
  return new LuckError("invalid_rules", message);
}

/** @param {string} message */
export function invalidLuck(message) {
  return new LuckError("invalid_luck", message);
}

/** @param {string} message */
export function invalidSave(message) {
  return new LuckError("invalid_save", message);
}

/** @param {string} message */
export function invalidFaces(message) {
  return new LuckError("invalid_faces", message);
}

// Tests of the values that a caller passes in.

/** @param {any} value */
export function isInteger(value, low = -MAX_INTEGER, high = MAX_INTEGER) {
  return Number.isInteger(value) && low <= value && value <= high;
}

/**
 * Throws unless the value is a whole number in range. The message names a limit only if the value is beyond it.
 * @param {any} value
 * @param {string} subject What the value is, as the start of a sentence.
 * @param {{low?: number, high?: number, code?: string}} [options]
 */
export function validateInteger(value, subject, options = {}) {
  const { low = -MAX_INTEGER, high = MAX_INTEGER, code = "invalid_request" } = options;
  if (!Number.isInteger(value)) throw new LuckError(code, `${subject} must be a whole number.`);
  if (value < low) throw new LuckError(code, `${subject} must be at least ${limitText(low)}.`);
  if (value > high) throw new LuckError(code, `${subject} must be at most ${limitText(high)}.`);
}

/** @param {number} limit */
function limitText(limit) {
  return String(limit).replace(String(MAX_INTEGER), "10^15");
}

/**
 * A Promise or a Map has no keys of its own, so it would pass for an empty object.
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export function isObject(value) {
  return Object.prototype.toString.call(value) === "[object Object]";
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
 * @param {number} maxLength In code points, so an emoji counts as one.
 * @returns {value is string}
 */
export function isText(value, maxLength) {
  return typeof value === "string" && value !== "" && [...value].length <= maxLength;
}

/** @param {unknown} value */
export function isName(value) {
  return isText(value, MAX_NAME_LENGTH);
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
 * Quotes and truncates a caller's text for an error message.
 * @param {unknown} text
 */
export function quote(text) {
  return JSON.stringify(String(text).slice(0, MAX_QUOTE_LENGTH));
}

/**
 * Names a value of any type for an error message.
 * @param {unknown} value
 */
export function describe(value) {
  if (typeof value === "string") return quote(value);
  if (value === null || (typeof value !== "object" && typeof value !== "function")) {
    return String(value).slice(0, MAX_QUOTE_LENGTH);
  }
  const type = Object.prototype.toString.call(value).slice("[object ".length, -1);
  return type === "Promise" ? "a Promise (is an await missing?)" : `a value of type ${type}`;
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
 * The options that were given. An unknown one is an error, so that a typo is never ignored.
 * @template {object} T
 * @param {T} options
 * @param {string[]} known
 * @param {string} subject What takes them, as the start of a sentence.
 * @returns {T}
 */
export function validateOptions(options, known, subject, code = "invalid_request") {
  const choices = known.join(", ");
  if (!isObject(options)) {
    throw new LuckError(code, `${subject} takes an object, not ${describe(options)}. Its keys may be: ${choices}.`);
  }
  const given = withoutUndefined(options);
  for (const key of Object.keys(given)) {
    if (!known.includes(key)) {
      throw new LuckError(code, `${subject} does not take ${quote(key)}. It takes: ${choices}.`);
    }
  }
  return given;
}
