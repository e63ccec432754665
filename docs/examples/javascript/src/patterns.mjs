// Finding a throw's low, middle and high dice, and the pattern that they make (#pattern).

import { sortNumbers } from "./dice.mjs";
import { has } from "./validation.mjs";

/** @import { Luck, Tables } from "./types.mjs" */

/**
 * @typedef {object} PatternMatch
 * @property {string | null} pattern The key of the pattern, if there is one that counts.
 * @property {number[]} dice The low, middle and high dice.
 */

/**
 * @param {Tables} tables
 * @param {Luck} luck
 * @param {number[]} faces
 * @returns {PatternMatch}
 */
export function findPattern(tables, luck, faces) {
  const sorted = sortNumbers(faces);
  const last = sorted.length - 1;
  const dice = [sorted[0], sorted[last / 2], sorted[last]];
  if (faces.length === 1) return { pattern: null, dice };

  const pattern = matchPattern(tables, luck, dice);
  if (pattern === null || !countsAtLevel(tables, pattern, luck.level)) return { pattern: null, dice };

  // A 0 that comes first is read as a zero, and no longer as a 10 (#sequence-012).
  if (pattern.startsWith("sequence:0")) return { pattern, dice: parseSequence(pattern) };
  return { pattern, dice };
}

/**
 * Whether some throw of this luck could make a pattern count (#preview).
 * @param {Tables} tables
 * @param {Luck} luck
 * @param {string} pattern
 */
export function couldCount(tables, luck, pattern) {
  if (luck.pool.length === 1) return false;
  if (isDouble(pattern) && !luck.doubles) return false;
  if (isSequence(pattern) && !tables.options.sequences) return false;
  return countsAtLevel(tables, pattern, luck.level);
}

/** @param {string} pattern */
export function isSequence(pattern) {
  return pattern.startsWith("sequence:");
}

/** @param {string} pattern */
export function isDouble(pattern) {
  return pattern.startsWith("double:");
}

/**
 * @param {Tables} tables
 * @param {Luck} luck
 * @param {number[]} dice
 */
function matchPattern(tables, luck, dice) {
  const [low, middle, high] = dice;
  if (low === high) return findTriple(tables, low);
  if (low === middle) return luck.doubles ? `double:${middle}-low` : null;
  if (middle === high) return luck.doubles ? `double:${middle}-high` : null;
  return findSequence(tables, dice);
}

/**
 * A triple must always move luck, so a face without a row goes by its last digit (#triples).
 * @param {Tables} tables
 * @param {number} face
 */
function findTriple(tables, face) {
  if (has(tables.patterns, `triple:${face}`)) return `triple:${face}`;
  return `triple:${zeroAsTen(face % 10)}`;
}

/**
 * @param {Tables} tables
 * @param {number[]} dice
 */
function findSequence(tables, dice) {
  if (!tables.options.sequences) return null;
  for (const pattern of Object.keys(tables.patterns).filter(isSequence)) {
    const wanted = sortNumbers(parseSequence(pattern).map(zeroAsTen));
    if (wanted.every((face, index) => face === dice[index])) return pattern;
  }
  return null;
}

/**
 * The faces in a key such as "sequence:680" or "sequence:9-10-11".
 * @param {string} sequence
 */
function parseSequence(sequence) {
  const listed = sequence.slice("sequence:".length);
  const separator = listed.includes("-") ? "-" : "";
  return listed.split(separator).map(Number);
}

/** @param {number} digit */
function zeroAsTen(digit) {
  return digit === 0 ? 10 : digit;
}

/**
 * @param {Tables} tables
 * @param {string} pattern
 * @param {number} level
 */
function countsAtLevel(tables, pattern, level) {
  if (!has(tables.patterns, pattern)) return false;
  const limit = tables.patterns[pattern].up_to_level;
  return limit === null || level <= limit;
}
