// The error that bad input throws.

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
export function invalidFaces(message) {
  return new LuckError("invalid_faces", message);
}
