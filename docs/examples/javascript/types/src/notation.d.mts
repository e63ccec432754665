/**
 * Reads a roll by the grammar alone, as suits a stored text. A new one goes through slips.mjs.
 * @param {string} text
 */
export function parseRoll(text: string): ParsedRoll;
/**
 * @param {string} text
 * @param {Adviser} adviser
 */
export function readRoll(text: string, adviser: Adviser): ParsedRoll;
/**
 * Reads a roll that has no target.
 * @param {string} text
 */
export function readAmount(text: string): Term[];
/**
 * Whether a number is at least as good as another, for this roll.
 * @param {{isUnder: boolean}} roll
 * @param {number} number
 * @param {number} other
 */
export function reaches(roll: {
    isUnder: boolean;
}, number: number, other: number): boolean;
/** @param {Term[]} terms */
export function countDice(terms: Term[]): number;
export type TermDice = {
    count: number;
    /**
     * 3 for a dF.
     */
    sides: number;
    /**
     * Whether they are dF, which show -1, 0 or 1.
     */
    isFudge: boolean;
    worth: "sum" | "highest" | "lowest" | "successes";
    /**
     * How many are kept, or the lowest face that is a success.
     */
    operand: number;
};
export type Term = {
    /**
     * Its sign times its multiplier.
     */
    factor: number;
    dice: TermDice | null;
    /**
     * Its worth, if it has no dice.
     */
    number: number;
    /**
     * As written, without its sign.
     */
    text: string;
};
export type ParsedRoll = {
    terms: Term[];
    /**
     * Whether it is written with <=, so that low totals are good.
     */
    isUnder: boolean;
    targets: number[];
    crit: number | null;
    fumble: number | null;
    /**
     * In billionths, if the roll is one such as 12.5%.
     */
    chance: number | null;
    text: string;
};
/**
 * Is given the text before a comparison that is refused, that comparison and the text after it.
 * Returns a sentence that says what to write, or nothing.
 */
export type Adviser = (before: string, comparison: string, after: string) => string;
