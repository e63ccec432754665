/**
 * @param {Tables} tables
 * @param {Luck} luck
 * @param {number[]} faces
 * @param {FullTerms} terms
 * @returns {Check}
 */
export function resolveCheck(tables: Tables, luck: Luck, faces: number[], terms: FullTerms): Check;
/**
 * Steps 1 and 3 alone, neither of which looks at a face. Their tally ticks are discarded (#preview).
 * @param {Tables} tables
 * @param {Luck} luck
 * @param {number[]} influencedBy
 * @param {number} charm
 */
export function lookAhead(tables: Tables, luck: Luck, influencedBy: number[], charm: number): {
    dice: number[];
    kept: Die | null;
    gameThrows: number;
    playedLevel: number;
};
/**
 * The tallies that step 1 ticks, if it narrates even with every tally at 0. Otherwise null (#preview).
 * @param {Tables} tables
 * @param {Luck} luck
 * @param {number} charm
 */
export function talliesOfNarration(tables: Tables, luck: Luck, charm: number): string[] | null;
export type FullTerms = Required<Terms>;
import type { Tables } from "./types.mjs";
import type { Luck } from "./types.mjs";
import type { Check } from "./types.mjs";
import type { Die } from "./types.mjs";
import type { Terms } from "./types.mjs";
