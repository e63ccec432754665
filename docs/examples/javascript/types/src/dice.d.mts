/**
 * A copy in ascending order. A bare `sort()` would put 10 before 2.
 * @param {number[]} numbers
 */
export function sortNumbers(numbers: number[]): number[];
/**
 * Validates a pool against the tables, and returns a copy.
 * @param {Tables} tables
 * @param {number[]} pool
 * @param {string} code The code of the error to throw if it is invalid.
 * @param {number} [otherCount] A number of dice to allow as well as those in the tables.
 */
export function validatePool(tables: Tables, pool: number[], code: string, otherCount?: number): number[];
/**
 * Validates the faces of one throw, and returns a copy. On a die that shows a 0, 0 becomes the top face.
 * @param {number[]} faces
 * @param {number[]} pool
 * @param {Tables["die_types"]} dieTypes
 */
export function validateFaces(faces: number[], pool: number[], dieTypes: Tables["die_types"]): number[];
/**
 * A pool in dice notation, such as "d6+2d10". Only neighbours are joined, since order matters.
 * @param {number[]} pool
 */
export function poolText(pool: number[]): string;
/**
 * @param {unknown} value
 * @returns {value is string}
 */
export function isDigits(value: unknown): value is string;
/** @import { Tables } from "./types.mjs" */
export const MAX_SIDES: 2048;
/** The library's repeatable dice (#seeded-dice). The rules do not need them. */
export class SeededDice {
    /**
     * Dice whose seed is the hash of a text, even if that is all digits.
     * @param {string} text
     */
    static fromText(text: string): SeededDice;
    /**
     * @param {bigint | number | string} seed 0 to 2^64 - 1, or a text. ASCII digits are their number, and any
     *   other text is hashed. Give a large number as digits or a bigint.
     * @param {number} [draws] How many dice were drawn already.
     */
    constructor(seed: bigint | number | string, draws?: number);
    seed: bigint;
    draws: number;
    /** @param {number} sides */
    roll(sides: number): number;
    /** @param {number[]} pool */
    rollAll(pool: number[]): number[];
    /** Resume with `new SeededDice(seed, draws)`, or with Python's `SeededDice.from_dict`. */
    toJSON(): {
        version: number;
        seed: string;
        draws: number;
    };
}
import type { Tables } from "./types.mjs";
