/**
 * Validates an amount. Returns its terms, the number of throws, and whether the lowest total counts.
 * @param {Tables} tables
 * @param {string} text
 * @param {AmountTerms} amountTerms
 * @returns {{terms: Term[], count: number, lowest: boolean}}
 */
export function planAmount(tables: Tables, text: string, amountTerms: AmountTerms): {
    terms: Term[];
    count: number;
    lowest: boolean;
};
/**
 * @param {Tables} tables
 * @param {string} text
 * @param {number[][]} throws
 * @param {AmountTerms} amountTerms
 * @returns {Amount}
 */
export function resolveAmount(tables: Tables, text: string, throws: number[][], amountTerms: AmountTerms): Amount;
/** @param {unknown} check */
export function hasKeptAndLevel(check: unknown): boolean;
/** @import { Term } from "./notation.mjs" */
/** @import { Amount, AmountTerms, Tables } from "./types.mjs" */
export const AMOUNT_TERM_NAMES: string[];
import type { Tables } from "./types.mjs";
import type { AmountTerms } from "./types.mjs";
import type { Term } from "./notation.mjs";
import type { Amount } from "./types.mjs";
