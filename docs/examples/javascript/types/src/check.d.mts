/**
 * @param {Tables} tables
 * @param {Luck} luck
 * @param {number[]} faces
 * @param {FullTerms} terms
 * @returns {Check}
 */
export function resolveCheck(tables: Tables, luck: Luck, faces: number[], terms: FullTerms): Check;
/**
 * Step 1 alone. Its tick is thrown away.
 * @param {Tables} tables
 * @param {Luck} luck
 */
export function luckDiceNeeded(tables: Tables, luck: Luck): number[];
/**
 * Steps 1 and 3 alone, neither of which looks at a face. Their ticks are thrown away.
 * @param {Tables} tables
 * @param {Luck} luck
 * @param {number[]} influencedBy
 */
export function gameThrowsNeeded(tables: Tables, luck: Luck, influencedBy: number[]): 0 | 1 | 2 | 3;
import type { Tables } from "./types.mjs";
import type { Luck } from "./types.mjs";
import type { FullTerms } from "./terms.mjs";
import type { Check } from "./types.mjs";
