/** @param {Token[]} tokens */
export function looksLikeChance(tokens: Token[]): boolean;
/**
 * Reads a text that looks like a chance, as a roll for a number below it.
 * @param {string} text
 * @param {Token[]} tokens
 * @returns {ParsedRoll}
 */
export function readChance(text: string, tokens: Token[]): ParsedRoll;
/**
 * A chance in its plainest form.
 * @param {number} billionths
 */
export function chanceText(billionths: number): string;
import type { Token } from "./tokens.mjs";
import type { ParsedRoll } from "./notation.mjs";
