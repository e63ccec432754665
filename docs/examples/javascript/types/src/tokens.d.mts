/**
 * @param {string} text
 * @returns {Token[]}
 */
export function splitIntoTokens(text: string): Token[];
/** @param {string} word */
export function isNumberWord(word: string): boolean;
/** @param {string} text */
export function tidySpaces(text: string): string;
/**
 * A piece of a text, in ASCII and lower case, and where the text has it.
 */
export type Token = {
    word: string;
    start: number;
    end: number;
};
