/** @import { Luck, Tables } from "./types.mjs" */
/**
 * @typedef {object} PatternMatch
 * @property {string | null} pattern The key of the pattern, if there is one that counts.
 * @property {number[]} dice The low, middle and high dice.
 */
/**
 * @param {Tables} tables
 * @param {Luck} luck
 * @param {number[]} faces
 * @returns {PatternMatch}
 */
export function findPattern(tables: Tables, luck: Luck, faces: number[]): PatternMatch;
/**
 * Whether some throw of this luck could make a pattern count (#preview).
 * @param {Tables} tables
 * @param {Luck} luck
 * @param {string} pattern
 */
export function couldCount(tables: Tables, luck: Luck, pattern: string): boolean;
/** @param {string} pattern */
export function isSequence(pattern: string): boolean;
/** @param {string} pattern */
export function isDouble(pattern: string): boolean;
export type PatternMatch = {
    /**
     * The key of the pattern, if there is one that counts.
     */
    pattern: string | null;
    /**
     * The low, middle and high dice.
     */
    dice: number[];
};
import type { Tables } from "./types.mjs";
import type { Luck } from "./types.mjs";
