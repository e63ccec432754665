export class SeededDice {
    /** @param {string} text */
    static fromText(text: string): SeededDice;
    /**
     * @param {bigint | number | string} seed 0 to 2^64 - 1. Give a large one as digits or a bigint.
     * @param {number} [draws] How many dice were drawn already.
     */
    constructor(seed: bigint | number | string, draws?: number);
    seed: bigint;
    draws: number;
    /** @param {number} sides */
    roll(sides: number): number;
    /** @param {number[]} pool */
    rollAll(pool: number[]): number[];
    /** JSON.stringify refuses a bigint. Resume with `new SeededDice(seed, draws)`. */
    toJSON(): {
        seed: string;
        draws: number;
    };
}
