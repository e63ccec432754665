// Charms, which have one check played at another level (#charm).

import { isLevelNumber } from "./scale.mjs";

/** @import { Tables } from "./types.mjs" */

/**
 * A charm never leads into a level that has an escape, nor out of one.
 * @param {Tables} tables
 * @param {number} level
 * @param {number} charm
 */
export function findPlayedLevel(tables, level, charm) {
  if (tables.levels[level].escape) return level;
  let played = level;
  while (played !== level + charm) {
    const next = played + Math.sign(charm);
    if (!isLevelNumber(next) || tables.levels[next].escape) break;
    played = next;
  }
  return played;
}
