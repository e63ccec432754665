/**
 * @param {Tables} tables
 * @param {Luck} luck
 * @param {number[]} faces
 * @param {FullTerms} terms
 * @returns {Check}
 */
export function resolveCheck(tables: Tables, luck: Luck, faces: number[], terms: FullTerms): Check;
/**
 * Step 1 alone. Its tally tick is discarded.
 * @param {Tables} tables
 * @param {Luck} luck
 */
export function luckDiceNeeded(tables: Tables, luck: Luck): number[];
/**
 * Steps 1 and 3 alone, neither of which looks at a face. Their tally ticks are discarded.
 * @param {Tables} tables
 * @param {Luck} luck
 * @param {number[]} influencedBy
 */
export function gameThrowsNeeded(tables: Tables, luck: Luck, influencedBy: number[]): 0 | 1 | 2 | 3;
/**
 * @param {Terms} terms
 * @param {FullTerms["grader"]} defaultGrader
 * @returns {FullTerms}
 */
export function validateTerms(terms: Terms, defaultGrader: FullTerms["grader"]): FullTerms;
/** @param {number[]} levels */
export function validateInfluences(levels: number[]): void;
/** @import { Check, Die, Direction, Effect, Every, GameThrow, Grade } from "./types.mjs" */
/** @import { Level, Luck, Step, Tables, Terms } from "./types.mjs" */
/**
 * @typedef {object} FullTerms
 * @property {number} difficulty
 * @property {number} modifier
 * @property {number[]} influencedBy
 * @property {(value: number, difficulty: number) => Grade} grader
 * @property {GameThrow[] | null} gameThrows
 */
export const TERM_NAMES: string[];
export type FullTerms = {
    difficulty: number;
    modifier: number;
    influencedBy: number[];
    grader: (value: number, difficulty: number) => Grade;
    gameThrows: GameThrow[] | null;
};
import type { Tables } from "./types.mjs";
import type { Luck } from "./types.mjs";
import type { Check } from "./types.mjs";
import type { Terms } from "./types.mjs";
import type { Grade } from "./types.mjs";
import type { GameThrow } from "./types.mjs";
