// Pools of dice, the faces that they show (#pools), and repeatable dice (#seeded-dice).

import { sha256 } from "./sha256.mjs";
import {
  LuckError,
  describe,
  has,
  invalidFaces,
  invalidRequest,
  isInteger,
  isListOf,
  validateInteger,
} from "./validation.mjs";

/** @import { Tables } from "./types.mjs" */

export const MAX_SIDES = 2048;
const MAX_SEED = 2n ** 64n - 1n;
const MAX_SEED_DIGITS = 200;
const DICE_VERSION = 1;

/**
 * A copy in ascending order. A bare `sort()` would put 10 before 2.
 * @param {number[]} numbers
 */
export function sortNumbers(numbers) {
  return [...numbers].sort((first, second) => first - second);
}

/**
 * Validates a pool against the tables, and returns a copy.
 * @param {Tables} tables
 * @param {number[]} pool
 * @param {string} code The code of the error to throw if it is invalid.
 * @param {number} [otherCount] A number of dice to allow as well as those in the tables.
 */
export function validatePool(tables, pool, code, otherCount = -1) {
  if (!isListOf(pool, isInteger)) {
    throw new LuckError(code, "A pool is a list of each die's sides, such as [10, 10, 10].");
  }
  if (!has(tables.die_counts, pool.length) && pool.length !== otherCount) {
    const counts = Object.keys(tables.die_counts).join(", ");
    throw new LuckError(code, `The number of dice must be one of ${counts}, not ${pool.length}.`);
  }
  for (const sides of pool) {
    if (!has(tables.die_types, sides)) {
      const types = Object.keys(tables.die_types).join(", d");
      throw new LuckError(code, `Each die must be one of d${types}, not d${sides}.`);
    }
  }
  return [...pool];
}

/**
 * Validates the faces of one throw, and returns a copy. On a die that shows a 0, 0 becomes the top face.
 * @param {number[]} faces
 * @param {number[]} pool
 * @param {Tables["die_types"]} dieTypes
 */
export function validateFaces(faces, pool, dieTypes) {
  if (!Array.isArray(faces) || faces.length !== pool.length) {
    throw invalidFaces(`The faces must be a list of length ${pool.length}, with one face for each die.`);
  }
  return pool.map((sides, index) => {
    const face = faces[index];
    if (face === 0 && dieTypes[sides]?.shows_zero) return sides;
    if (!isInteger(face, 1, sides)) {
      throw invalidFaces(`Die ${index + 1} is a d${sides}, so its face must be from 1 to ${sides}.`);
    }
    return face;
  });
}

/**
 * A pool in dice notation, such as "d6+2d10". Only neighbours are joined, since order matters.
 * @param {number[]} pool
 */
export function poolText(pool) {
  const terms = [];
  let count = 0;
  for (const [index, sides] of pool.entries()) {
    count += 1;
    if (pool[index + 1] === sides) continue;
    terms.push(count === 1 ? `d${sides}` : `${count}d${sides}`);
    count = 0;
  }
  return terms.join("+");
}

/** The library's repeatable dice (#seeded-dice). The rules do not need them. */
export class SeededDice {
  /**
   * @param {bigint | number | string} seed 0 to 2^64 - 1, or a text. ASCII digits are their number, and any
   *   other text is hashed. Give a large number as digits or a bigint.
   * @param {number} [draws] How many dice were drawn already.
   */
  constructor(seed, draws = 0) {
    this.seed = validateSeed(seed);
    validateInteger(draws, "The number of draws", { low: 0 });
    this.draws = draws;
  }

  /**
   * Dice whose seed is the hash of a text, even if that is all digits.
   * @param {string} text
   */
  static fromText(text) {
    if (typeof text !== "string") throw invalidRequest(`A text seed must be a string, not ${describe(text)}.`);
    return new SeededDice(seedOfText(text));
  }

  /** @param {number} sides */
  roll(sides) {
    if (!isInteger(sides, 1, MAX_SIDES)) throw invalidRequest(`A die must have 1 to ${MAX_SIDES} sides.`);
    this.draws += 1;
    const top53Bits = splitMix64(this.seed, this.draws) >> 11n;
    const faceFromZero = (top53Bits * BigInt(sides)) >> 53n;
    return Number(faceFromZero) + 1;
  }

  /** @param {number[]} pool */
  rollAll(pool) {
    return pool.map((sides) => this.roll(sides));
  }

  /** Resume with `new SeededDice(seed, draws)`, or with Python's `SeededDice.from_dict`. */
  toJSON() {
    return { version: DICE_VERSION, seed: String(this.seed), draws: this.draws };
  }
}

/**
 * @param {unknown} value
 * @returns {value is string}
 */
export function isDigits(value) {
  return typeof value === "string" && /^[0-9]+$/.test(value);
}

/** @param {bigint | number | string} seed */
function validateSeed(seed) {
  if (typeof seed === "string" && !isDigits(seed)) return seedOfText(seed);
  // A number above 2^53 has been rounded already.
  const isExact = typeof seed === "bigint" || Number.isSafeInteger(seed);
  const isShortText = typeof seed === "string" && seed.length <= MAX_SEED_DIGITS;
  if (isExact || isShortText) {
    const number = BigInt(seed);
    if (0n <= number && number <= MAX_SEED) return number;
  }
  throw invalidRequest(`A seed must be a text or a whole number from 0 to ${MAX_SEED}, not ${describe(seed)}.`);
}

/** @param {string} text */
function seedOfText(text) {
  const [firstWord, secondWord] = sha256(utf8Bytes(text));
  return (BigInt(firstWord) << 32n) | BigInt(secondWord);
}

/**
 * @param {bigint} seed
 * @param {number} draw Counted from 1.
 */
function splitMix64(seed, draw) {
  let z = BigInt.asUintN(64, seed + BigInt(draw) * 0x9e3779b97f4a7c15n);
  z = BigInt.asUintN(64, (z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return z ^ (z >> 31n);
}

/**
 * A sandbox may have no TextEncoder, but URI encoding gives the same bytes: "é" is "%C3%A9".
 * @param {string} text
 */
function utf8Bytes(text) {
  if (/\p{Surrogate}/u.test(text)) throw invalidRequest("The seed is not valid Unicode.");
  const encodedBytes = encodeURIComponent(text).match(/%..|./g) ?? [];
  return encodedBytes.map((encoded) => {
    if (encoded.startsWith("%")) return parseInt(encoded.slice(1), 16);
    return encoded.charCodeAt(0);
  });
}
