// Fortune-vaning: throwing until a pattern shows, which becomes an omen (#vane).

import { sortNumbers, validateFaces } from "./dice.mjs";
import { findPattern } from "./patterns.mjs";
import { LuckError, invalidFaces, isInteger } from "./validation.mjs";

/** @import { Luck, Tables, VaneReading } from "./types.mjs" */

/**
 * #vane-dice
 * @param {Tables} tables
 * @param {Luck} luck
 * @param {number} face
 * @returns {number[]}
 */
export function pickVanePool(tables, luck, face) {
  const dieTypes = sortNumbers(Object.keys(tables.die_types).map(Number));
  if (!isInteger(face, 1, dieTypes.length)) {
    throw invalidFaces(`The face that picks the vane's dice must be from 1 to ${dieTypes.length}.`);
  }
  const count = Math.max(luck.pool.length, tables.vane.fewest_dice);
  return Array(count).fill(dieTypes[face - 1]);
}

/**
 * @param {Tables} tables
 * @param {Luck} luck
 * @param {number[][]} throws
 * @param {number[]} pool
 * @returns {VaneReading}
 */
export function resolveVane(tables, luck, throws, pool) {
  if (luck.omen) return { pattern: null, pool, throws: [], throwsUsed: 0, luck };
  if (!Array.isArray(throws)) throw invalidFaces("The throws must be a list of lists of faces.");

  const used = [];
  for (const thrown of throws.slice(0, tables.vane.throws)) {
    const faces = validateFaces(thrown, pool, tables.die_types);
    used.push(faces);
    const { pattern } = findPattern(tables, luck, faces);
    if (pattern) {
      const omen = { shift: tables.patterns[pattern].shift, due: used.length };
      return { pattern, pool, throws: used, throwsUsed: used.length, luck: { ...luck, omen } };
    }
  }
  if (used.length < tables.vane.throws) {
    throw new LuckError("more_throws_needed", "No pattern has shown yet, so the vane needs another throw.");
  }
  return { pattern: null, pool, throws: used, throwsUsed: used.length, luck };
}
