/** @import { ParsedRoll, Term, TermDice } from "./notation.mjs" */
/** @typedef {Term & {dice: TermDice}} DiceTerm */
/** @typedef {{least: number, most: number, size: number}} Naturals */
/** @typedef {{word: "crit" | "fumble", number: number, isHighEnd: boolean}} RareEnd */
/**
 * A roll such as "d20+5 >= 17 crit 20".
 * @param {string} text
 */
export function parseNewRoll(text: string): ParsedRoll;
/**
 * The terms of an amount such as "2d6+3".
 * @param {string} text
 */
export function parseNewAmount(text: string): Term[];
export type DiceTerm = Term & {
    dice: TermDice;
};
export type Naturals = {
    least: number;
    most: number;
    size: number;
};
export type RareEnd = {
    word: "crit" | "fumble";
    number: number;
    isHighEnd: boolean;
};
import type { ParsedRoll } from "./notation.mjs";
import type { Term } from "./notation.mjs";
import type { TermDice } from "./notation.mjs";
