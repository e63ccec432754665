/** @import { Check, Luck, Terms } from "./types.mjs" */
/**
 * An object, or a Map. Only a Map keeps names such as "2" in the order given.
 * @template T
 * @typedef {Record<string, T> | Map<string, T>} ByName
 */
/** Names and their luck. A party is immutable: a check returns a new one. */
export class Party {
    /**
     * @param {Rulebook} book
     * @param {ByName<Partial<Luck>>} members
     * @param {ByName<string[]> | null} [companions] Whom each one's luck may reach, in order; nobody,
     *   for a member left out. By default, all are one another's companions.
     */
    constructor(book: Rulebook, members: ByName<Partial<Luck>>, companions?: ByName<string[]> | null);
    /** @readonly */
    readonly book: Rulebook;
    /** @private @type {Map<string, Luck>} */
    private lucks;
    /** @private @type {Map<string, string[]> | null} */
    private chosenCompanions;
    names(): string[];
    /** @param {string} name */
    luck(name: string): Luck;
    /**
     * A copy, with another luck for one member.
     * @param {string} name
     * @param {Partial<Luck>} luck
     * @returns {Party}
     */
    withLuck(name: string, luck: Partial<Luck>): Party;
    /**
     * Those whom this member's luck may reach, in order.
     * @param {string} name
     */
    companions(name: string): string[];
    /**
     * Those whom this member's luck reaches now.
     * @param {string} name
     */
    reached(name: string): string[];
    /**
     * Those whose luck reaches this member now, with their levels.
     * @param {string} name
     */
    influences(name: string): {
        name: string;
        level: number;
    }[];
    /**
     * The companions whom the events of this member's check touch as well.
     * @param {string} name
     * @param {Check} result
     */
    touched(name: string, result: Check): string[];
    /** @param {string} name */
    diceNeeded(name: string): number[];
    /**
     * @param {string} name
     * @param {Pick<Terms, "influencedBy">} [terms] `influencedBy` adds the levels of outsiders.
     */
    gameThrowsNeeded(name: string, terms?: Pick<Terms, "influencedBy">): number;
    /**
     * A member's check, and the updated party.
     * @param {string} name
     * @param {number[]} faces
     * @param {Terms} [terms] `influencedBy` adds the levels of outsiders.
     * @returns {{result: Check, party: Party}}
     */
    check(name: string, faces: number[], terms?: Terms): {
        result: Check;
        party: Party;
    };
    /** Resume with `new Party(book, saved.members, saved.companions)`. */
    toJSON(): {
        members: {
            [k: string]: Luck;
        };
        companions: {
            [k: string]: string[];
        };
    };
    /**
     * @private
     * @param {string} name
     * @param {number[]} [outsiders]
     */
    private levelsReaching;
    /**
     * @private
     * @param {string} name
     */
    private validateMember;
    /**
     * @private
     * @param {string} name
     * @param {string[]} others
     */
    private validateCompanions;
}
/**
 * An object, or a Map. Only a Map keeps names such as "2" in the order given.
 */
export type ByName<T> = Record<string, T> | Map<string, T>;
import { Rulebook } from "./rulebook.mjs";
import type { Luck } from "./types.mjs";
import type { Check } from "./types.mjs";
import type { Terms } from "./types.mjs";
