/**
 * Names and their luck. A party is immutable: a roll returns its result and a new party.
 * In the terms of a member's check, `influencedBy` adds the levels of outsiders.
 */
export class Party {
    /**
     * Resumes what `toDict` or Python's `to_dict` wrote.
     * @param {SavedParty} saved
     * @param {Rulebook} [book] Plays a party that was saved without rules. It may not differ from saved ones.
     * @returns {Party}
     */
    static fromDict(saved: SavedParty, book?: Rulebook): Party;
    /**
     * @private
     * @param {SavedParty} saved
     * @param {Rulebook} bookIfNoRules
     */
    private static read;
    /**
     * @param {Rulebook} book
     * @param {ByName<Partial<Luck>>} members
     * @param {ByName<string[]> | null} [companions] Whom each one's luck may reach, in order; nobody,
     *   for a member left out. By default, all are one another's companions.
     * @param {{seed?: number | bigint | string | null}} [options] A seed gives the party dice of its own.
     *   It is any that SeededDice takes, so "42" is 42.
     */
    constructor(book: Rulebook, members: ByName<Partial<Luck>>, companions?: ByName<string[]> | null, options?: {
        seed?: number | bigint | string | null;
    });
    /** @readonly */
    readonly book: Rulebook;
    /** @private Whether a save holds the rules. */
    private hasOwnRules;
    /** @private */
    private dice;
    /** @private @type {string[]} Those whom no newcomer joins. */
    private loners;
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
     * A copy with one more member (#joining), who goes at the end of the lists of those whom they join.
     * By default they join all who are not alone, if those are all one another's companions.
     * @param {string} name
     * @param {Partial<Luck>} luck
     * @param {{alone?: boolean, joins?: string | null}} [options] One who is `alone` has no companions and is
     *   nobody's. One who `joins` a member joins that member's companions too.
     * @returns {Party}
     */
    withMember(name: string, luck: Partial<Luck>, options?: {
        alone?: boolean;
        joins?: string | null;
    }): Party;
    /**
     * A copy without one member, who is taken off every list of companions.
     * @param {string} name
     * @returns {Party}
     */
    without(name: string): Party;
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
     * @param {Pick<Check, "events">} result
     */
    touched(name: string, result: Pick<Check, "events">): string[];
    /**
     * @param {string} name
     * @param {PreviewTerms} [terms]
     */
    diceNeeded(name: string, terms?: PreviewTerms): number[];
    /**
     * @param {string} name
     * @param {PreviewTerms} [terms]
     */
    gameThrowsNeeded(name: string, terms?: PreviewTerms): number;
    /**
     * @param {string} name
     * @param {PreviewTerms} [terms]
     */
    preview(name: string, terms?: PreviewTerms): import("./types.mjs").Preview;
    /**
     * A member's check on dice that have fallen already.
     * @param {string} name
     * @param {number[]} faces
     * @param {Terms} [terms]
     * @returns {{result: Check, party: Party}}
     */
    check(name: string, faces: number[], terms?: Terms): {
        result: Check;
        party: Party;
    };
    /**
     * A member's check on the party's own dice.
     * @param {string} name
     * @param {PlayTerms} [terms]
     * @returns {{result: Check, party: Party}}
     */
    play(name: string, terms?: PlayTerms): {
        result: Check;
        party: Party;
    };
    /**
     * A member's check on the host's dice, which are asked for only when they are needed.
     * @param {string} name
     * @param {PlayTerms & {throwDice: ThrowDice}} options
     * @returns {Promise<{result: Check, party: Party}>}
     */
    playAsync(name: string, options: PlayTerms & {
        throwDice: ThrowDice;
    }): Promise<{
        result: Check;
        party: Party;
    }>;
    /**
     * An amount such as "2d6+3", on the party's own dice.
     * @param {string} text
     * @param {AmountTerms} [terms]
     * @returns {{result: Amount, party: Party}}
     */
    amount(text: string, terms?: AmountTerms): {
        result: Amount;
        party: Party;
    };
    /**
     * A member's vane reading on the party's own dice.
     * @param {string} name
     * @returns {{result: VaneReading, party: Party}}
     */
    vane(name: string): {
        result: VaneReading;
        party: Party;
    };
    /**
     * A fortune roll on the party's own dice.
     * @param {FortuneTerms} [terms]
     * @returns {{result: FortuneRoll, party: Party}}
     */
    fortune(terms?: FortuneTerms): {
        result: FortuneRoll;
        party: Party;
    };
    /**
     * The whole game as plain JSON, which `fromDict` and Python's `Party.from_dict` read.
     * @returns {SavedParty}
     */
    toDict(): SavedParty;
    toJSON(): SavedParty;
    /**
     * The copy shares its fields with this party, so replace a field and never change one in place.
     * @private
     * @returns {Party}
     */
    private copy;
    /**
     * @private
     * @template Result
     * @param {Draws<Result>} draws
     */
    private runOnOwnDice;
    /**
     * It stops at the count, since each check asks whom every member reaches.
     * @private
     * @param {string} name
     * @param {number} count
     */
    private firstCompanions;
    /**
     * Those whom a newcomer joins, through this member or else by default.
     * @private
     * @param {string | null} member
     */
    private groupToJoin;
    /**
     * Whether each of these has all the others as companions, and nobody else.
     * @private
     * @param {string[]} names
     */
    private areMutual;
    /**
     * Adds the members who reach the roller to any outsiders in `influencedBy`.
     * @private
     * @template {PreviewTerms} T
     * @param {string} name
     * @param {T} terms
     * @returns {T}
     */
    private withInfluences;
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
import type { PreviewTerms } from "./types.mjs";
import type { Terms } from "./types.mjs";
import type { PlayTerms } from "./types.mjs";
import type { ThrowDice } from "./types.mjs";
import type { AmountTerms } from "./types.mjs";
import type { Amount } from "./types.mjs";
import type { VaneReading } from "./types.mjs";
import type { FortuneTerms } from "./types.mjs";
import type { FortuneRoll } from "./types.mjs";
import type { SavedParty } from "./types.mjs";
