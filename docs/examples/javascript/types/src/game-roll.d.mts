/** @import { Die, GameThrow, Level } from "./types.mjs" */
/**
 * @param {Level} row
 * @param {Die} kept
 */
export function countGameThrows(row: Level, kept: Die): 1 | 2 | 3;
/**
 * The index of the worst throw for the low die, or of the best for the high one.
 * Of throws that are equal in grade and score, the first counts.
 * @param {GameThrow[]} throws
 * @param {Die} kept
 */
export function pickGameThrow(throws: GameThrow[], kept: Die): number;
import type { Level } from "./types.mjs";
import type { Die } from "./types.mjs";
import type { GameThrow } from "./types.mjs";
