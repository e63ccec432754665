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
 * Of throws with equal grades, the first counts.
 * @param {GameThrow[]} throws
 * @param {Die} kept
 */
export function pickGameThrow(throws, kept) {
  let picked = 0;
  for (const [index, { grade }] of throws.entries()) {
    if (kept === "low" && isBetter(throws[picked].grade, grade)) picked = index;
    if (kept === "high" && isBetter(grade, throws[picked].grade)) picked = index;
  }
  return picked;
}
