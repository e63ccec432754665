/** @import { Term, TermDice } from "./notation.mjs" */
/**
 * The sides of each die, in the order written.
 * @param {Term[]} terms
 */
export function poolOfTerms(terms: Term[]): number[];
/**
 * The faces that drawn dice show: a dF is drawn as a d3, less 2.
 * @param {Term[]} terms
 * @param {number[]} drawn
 */
export function facesOfDrawn(terms: Term[], drawn: number[]): number[];
/**
 * Validates one throw, and adds it up.
 * @param {Term[]} terms
 * @param {number[]} thrown
 * @returns {{faces: number[], total: number, naturalRoll: number | null}}
 */
export function addUpThrow(terms: Term[], thrown: number[]): {
    faces: number[];
    total: number;
    naturalRoll: number | null;
};
/**
 * The least and the most that dice are worth, and how many whole numbers that takes in.
 * @param {TermDice} dice
 */
export function rangeOfWorth(dice: TermDice): {
    least: number;
    most: number;
    size: number;
};
import type { Term } from "./notation.mjs";
import type { TermDice } from "./notation.mjs";
