/** The rules, bound to one set of tables. It holds no state, has no dice and changes no argument. */
export class Rulebook {
    /**
     * @param {Tables} tables STANDARD, another preset, or a parsed rules.json.
     * @param {Partial<Options>} [options] The GM's options, in place of those in the tables.
     */
    constructor(tables: Tables, options?: Partial<Options>);
    /** @type {Tables} */
    tables: Tables;
    /**
     * Validates a luck, and returns a copy with defaults for the missing keys. With no argument it makes a new
     * character's. Every other call refuses a luck of undefined, so that none is wiped by mistake.
     * @param {Partial<Luck> & {version?: number}} [saved]
     */
    luck(saved?: Partial<Luck> & {
        version?: number;
    }): Luck;
    /** @param {number} level */
    isLevel(level: number): boolean;
    /**
     * Validates a pool against the tables, and returns a copy.
     * @param {number[]} pool
     */
    pool(pool: number[], code?: string): number[];
    /**
     * The sides of each die that the next check throws; none if it is only narrated.
     * @param {Partial<Luck>} luck
     * @param {PreviewTerms} [terms]
     */
    diceNeeded(luck: Partial<Luck>, terms?: PreviewTerms): number[];
    /**
     * How often to throw a game's own dice for the next check: 0 to 3 times (#game-roll).
     * Only an ignored roll, such as triple 6s, then uses fewer.
     * @param {Partial<Luck>} luck
     * @param {PreviewTerms} [terms]
     * @returns {number}
     */
    gameThrowsNeeded(luck: Partial<Luck>, terms?: PreviewTerms): number;
    /**
     * What is known of the next check before any die falls (#preview).
     * @param {Partial<Luck>} luck
     * @param {PreviewTerms} [terms]
     */
    preview(luck: Partial<Luck>, terms?: PreviewTerms): import("./types.mjs").Preview;
    /**
     * One check on the host's dice, which are asked for only when they are needed.
     * Keep the result's `luck` for the next.
     * @param {Partial<Luck>} luck
     * @param {PlayTerms & {throwDice: ThrowDice}} options
     * @returns {Promise<Check>}
     */
    play(luck: Partial<Luck>, options: PlayTerms & {
        throwDice: ThrowDice;
    }): Promise<Check>;
    /**
     * One check on dice that have fallen already (#check). Keep the result's `luck` for the next.
     * @param {Partial<Luck>} luck
     * @param {number[]} faces One for each of `diceNeeded`, in that order.
     * @param {Terms} [terms]
     */
    check(luck: Partial<Luck>, faces: number[], terms?: Terms): Check;
    /**
     * An amount such as "2d6+3", on dice that have fallen already (#amount).
     * @param {string} text
     * @param {number[][]} throws The faces of each throw. Those that are not needed are not looked at.
     * @param {AmountTerms} [terms]
     */
    amount(text: string, throws: number[][], terms?: AmountTerms): Amount;
    /**
     * An amount on the host's dice.
     * @param {string} text
     * @param {AmountTerms & {throwDice: ThrowDice}} options
     * @returns {Promise<Amount>}
     */
    playAmount(text: string, options: AmountTerms & {
        throwDice: ThrowDice;
    }): Promise<Amount>;
    /**
     * The bundled grader (#grader).
     * @param {number} value
     * @param {number} difficulty
     */
    grade(value: number, difficulty: number): Grade;
    /**
     * The pool that the vane picks (#vane-dice).
     * @param {Partial<Luck>} luck
     * @param {number} face Of a die with one side for each of `die_types`.
     */
    vaneDice(luck: Partial<Luck>, face: number): number[];
    /**
     * Reads the vane (#vane). Throws `more_throws_needed` while the reading has not ended.
     * @param {Partial<Luck>} luck
     * @param {number[][]} throws
     * @param {number[] | null} [pool] Defaults to the luck's pool.
     */
    vane(luck: Partial<Luck>, throws: number[][], pool?: number[] | null): import("./types.mjs").VaneReading;
    /**
     * Adds the GM's adjustment to an amount of karma, if the level's stance allows it (#karma).
     * @param {Partial<Luck>} luck
     * @param {number} amount
     */
    karma(luck: Partial<Luck>, amount: number, adjustment?: number): {
        stance: string;
        amount: number;
    };
    /**
     * The sides of each die of a fortune roll.
     * @param {FortuneTerms} [terms]
     */
    fortuneDice(terms?: FortuneTerms): number[];
    /**
     * A fortune roll (#fortune).
     * @param {number[]} faces One for each of `fortuneDice`.
     * @param {FortuneTerms} [terms]
     */
    fortune(faces: number[], terms?: FortuneTerms): import("./types.mjs").FortuneRoll;
}
import type { Tables } from "./types.mjs";
import type { Luck } from "./types.mjs";
import type { PreviewTerms } from "./types.mjs";
import type { PlayTerms } from "./types.mjs";
import type { ThrowDice } from "./types.mjs";
import type { Check } from "./types.mjs";
import type { Terms } from "./types.mjs";
import type { AmountTerms } from "./types.mjs";
import type { Amount } from "./types.mjs";
import type { Grade } from "./types.mjs";
import type { FortuneTerms } from "./types.mjs";
import type { Options } from "./types.mjs";
