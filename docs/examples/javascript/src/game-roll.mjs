// A game's own dice: how often they are thrown, and which throw counts (#game-roll).

import { isBetter } from "./scale.mjs";

/** @import { Die, GameThrow, Level } from "./types.mjs" */

/**
 * @param {Level} row
 * @param {Die} kept
 */
export function countGameThrows(row, kept) {
  if (kept === "middle") return 1;
  if (row.adjust?.kept === kept) return 3;
  return 2;
}

/**
 * The index of the worst throw for the low die, or of the best for the high one.
 * Of throws that are equal in grade and score, the first counts.
 * @param {GameThrow[]} throws
 * @param {Die} kept
 */
export function pickGameThrow(throws, kept) {
  let picked = 0;
  for (const [index, gameThrow] of throws.entries()) {
    if (kept === "low" && isBetterThrow(throws[picked], gameThrow)) picked = index;
    if (kept === "high" && isBetterThrow(gameThrow, throws[picked])) picked = index;
  }
  return picked;
}

/**
 * @param {GameThrow} first
 * @param {GameThrow} second
 */
function isBetterThrow(first, second) {
  if (first.grade !== second.grade) return isBetter(first.grade, second.grade);
  return (first.score ?? 0) > (second.score ?? 0);
}
