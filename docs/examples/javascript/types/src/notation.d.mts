/**
 * A roll such as "d20+5 >= 17 crit 20".
 * @param {string} text
 * @returns {ParsedRoll}
 */
export function parseRoll(text: string): ParsedRoll;
/**
 * The terms of an amount such as "2d6+3".
 * @param {string} text
 */
export function parseAmount(text: string): Term[];
/**
 * Whether a number is at least as good as another, for this roll.
 * @param {ParsedRoll} roll
 * @param {number} number
 * @param {number} other
 */
export function reaches(roll: ParsedRoll, number: number, other: number): boolean;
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
};
