/** @param {number} number */
export function signed(number: number): string;
/** @param {string[]} sentences */
export function paragraph(sentences: string[]): string;
/** The texts of a fortune roll's outcome. */
export const MEANINGS: readonly ["for_roller", "how_much", "how_good"];
/** The sentences that `explain` uses. The methods return unescaped text. */
export class Wording {
    /**
     * @param {Catalogue} [translation] Any part of wording.json. What it leaves out stays in English.
     * @param {{tables?: Tables}} [options] Needed only to translate events that a house rule adds.
     */
    constructor(translation?: Catalogue, options?: {
        tables?: Tables;
    });
    language: string;
    /** @private */
    private messages;
    /** @param {string} key */
    has(key: string): boolean;
    /**
     * One message, with its placeholders filled in.
     * @param {string} key
     * @param {Record<string, unknown>} [values]
     * @returns {string}
     */
    say(key: string, values?: Record<string, unknown>): string;
    /**
     * A text that has no placeholders, such as an event's.
     * @param {string} key
     * @param {string} fromTheTables Used unless a translation replaces it.
     */
    text(key: string, fromTheTables: string): string;
    /** @param {number} level */
    level(level: number): string;
    /** @param {Grade | null} grade */
    grade(grade: Grade | null): string;
    /** @param {number} count */
    ordinal(count: number): string;
    /** @param {(number | string)[]} items */
    items(items: (number | string)[]): string;
    /** @param {number[][]} throws */
    throws(throws: number[][]): string;
    /** @param {string} pattern A key of the table `patterns`. */
    pattern(pattern: string): string;
}
import type { Grade } from "./types.mjs";
import type { Catalogue } from "./types.mjs";
import type { Tables } from "./types.mjs";
