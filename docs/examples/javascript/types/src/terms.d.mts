/**
 * @param {Terms} terms
 * @param {FullTerms["grader"]} defaultGrader
 * @returns {FullTerms}
 */
export function readTerms(terms: Terms, defaultGrader: FullTerms["grader"]): FullTerms;
/** @param {number[]} levels */
export function validateInfluences(levels: number[]): void;
/** @import { GameThrow, Grade, Terms } from "./types.mjs" */
/**
 * @typedef {object} FullTerms
 * @property {number} difficulty
 * @property {number} modifier
 * @property {number[]} influencedBy
 * @property {(value: number, difficulty: number) => Grade} grader
 * @property {GameThrow[] | null} gameThrows
 */
export const TERM_NAMES: string[];
export const DEFAULT_DIFFICULTY: 6;
export type FullTerms = {
    difficulty: number;
    modifier: number;
    influencedBy: number[];
    grader: (value: number, difficulty: number) => Grade;
    gameThrows: GameThrow[] | null;
};
import type { Terms } from "./types.mjs";
import type { Grade } from "./types.mjs";
import type { GameThrow } from "./types.mjs";
