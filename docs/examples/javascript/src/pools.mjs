// Pools of dice, and the faces that they show (#pools).

import { LuckError, invalidFaces } from "./errors.mjs";
import { has, isInteger, isListOf } from "./values.mjs";

/** @import { Tables } from "./types.mjs" */

/**
 * A rising copy. A bare `sort()` would put 10 before 2.
 * @param {number[]} numbers
 */
export function sortNumbers(numbers) {
  return [...numbers].sort((first, second) => first - second);
}

/**
 * A copy of a pool, if the tables allow it.
 * @param {Tables} tables
 * @param {number[]} pool
 * @param {string} code The error's, if they do not.
 */
export function readPool(tables, pool, code) {
  if (!isListOf(pool, isInteger)) {
    throw new LuckError(code, "A pool is a list of each die's sides, such as [10, 10, 10].");
  }
  if (!has(tables.die_counts, pool.length)) {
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
 * The faces of one throw, with a 0 turned into the top face of a die that shows one.
 * @param {number[]} faces
 * @param {number[]} pool
 * @param {Tables["die_types"]} dieTypes
 */
export function readFaces(faces, pool, dieTypes) {
  if (!Array.isArray(faces) || faces.length !== pool.length) {
    throw invalidFaces(`This throw needs a list with one face for each die, and has ${pool.length} dice.`);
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
