// Characters who travel together: whom luck reaches, and whom an event touches (#reach).

import { TERM_NAMES, validateInfluences } from "./check.mjs";
import { Rulebook } from "./rulebook.mjs";
import { invalidRequest, isName, isObject, quote, validateOptions, withoutUndefined } from "./validation.mjs";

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
  constructor(book, members, companions = null) {
    if (!(book instanceof Rulebook)) throw invalidRequest("A Party needs a Rulebook as its first argument.");
    /** @readonly */
    this.book = book;
    /** @private @type {Map<string, Luck>} */
    this.lucks = new Map();
    for (const [name, luck] of entriesByName(members, "members")) {
      if (!isName(name)) throw invalidRequest("A member's name must have 1 to 200 characters.");
      this.lucks.set(name, book.luck(luck));
    }
    /** @private @type {Map<string, string[]> | null} */
    this.chosenCompanions = null;
    if (companions !== null) {
      this.chosenCompanions = new Map();
      for (const [name, others] of entriesByName(companions, "companions")) {
        this.validateCompanions(name, others);
        this.chosenCompanions.set(name, [...others]);
      }
    }
  }

  names() {
    return [...this.lucks.keys()];
  }

  /** @param {string} name */
  luck(name) {
    this.validateMember(name);
    return this.book.luck(this.lucks.get(name));
  }

  /**
   * A copy, with another luck for one member.
   * @param {string} name
   * @param {Partial<Luck>} luck
   * @returns {Party}
   */
  withLuck(name, luck) {
    this.validateMember(name);
    /** @type {Map<string, Partial<Luck>>} */
    const members = new Map(this.lucks);
    members.set(name, luck);
    return new Party(this.book, members, this.chosenCompanions);
  }

  /**
   * Those whom this member's luck may reach, in order.
   * @param {string} name
   */
  companions(name) {
    this.validateMember(name);
    if (this.chosenCompanions === null) return this.names().filter((other) => other !== name);
    return [...(this.chosenCompanions.get(name) ?? [])];
  }

  /**
   * Those whom this member's luck reaches now.
   * @param {string} name
   */
  reached(name) {
    const row = this.book.tables.levels[this.luck(name).level];
    return this.companions(name).slice(0, row.reach);
  }

  /**
   * Those whose luck reaches this member now, with their levels.
   * @param {string} name
   */
  influences(name) {
    this.validateMember(name);
    const reaching = this.names().filter((other) => this.reached(other).includes(name));
    return reaching.map((other) => ({ name: other, level: this.luck(other).level }));
  }

  /**
   * The companions whom the events of this member's check touch as well.
   * @param {string} name
   * @param {Check} result
   */
  touched(name, result) {
    if (!Array.isArray(result?.events)) throw invalidRequest("touched needs the result of a check.");
    const reaches = result.events.map((event) => this.book.tables.events[event].reach);
    return this.companions(name).slice(0, Math.max(0, ...reaches));
  }

  /** @param {string} name */
  diceNeeded(name) {
    return this.book.diceNeeded(this.luck(name));
  }

  /**
   * @param {string} name
   * @param {Pick<Terms, "influencedBy">} [terms] `influencedBy` adds the levels of outsiders.
   */
  gameThrowsNeeded(name, terms = {}) {
    const given = validateOptions(terms, ["influencedBy"], "gameThrowsNeeded");
    const influencedBy = this.levelsReaching(name, given.influencedBy);
    return this.book.gameThrowsNeeded(this.luck(name), { influencedBy });
  }

  /**
   * A member's check, and the updated party.
   * @param {string} name
   * @param {number[]} faces
   * @param {Terms} [terms] `influencedBy` adds the levels of outsiders.
   * @returns {{result: Check, party: Party}}
   */
  check(name, faces, terms = {}) {
    const given = validateOptions(terms, TERM_NAMES, "A check");
    const influencedBy = this.levelsReaching(name, given.influencedBy);
    const result = this.book.check(this.luck(name), faces, { ...given, influencedBy });
    return { result, party: this.withLuck(name, result.luck) };
  }

  /** Resume with `new Party(book, saved.members, saved.companions)`. */
  toJSON() {
    const names = this.names();
    return {
      members: Object.fromEntries(names.map((name) => [name, this.luck(name)])),
      companions: Object.fromEntries(names.map((name) => [name, this.companions(name)])),
    };
  }

  /**
   * @private
   * @param {string} name
   * @param {number[]} [outsiders]
   */
  levelsReaching(name, outsiders = []) {
    validateInfluences(outsiders);
    const insiders = this.influences(name).map((influence) => influence.level);
    return [...insiders, ...outsiders];
  }

  /**
   * @private
   * @param {string} name
   */
  validateMember(name) {
    if (!this.lucks.has(name)) throw invalidRequest(`${quote(name)} is not in the party.`);
  }

  /**
   * @private
   * @param {string} name
   * @param {string[]} others
   */
  validateCompanions(name, others) {
    this.validateMember(name);
    if (!Array.isArray(others)) throw invalidRequest(`The companions of ${quote(name)} must be a list.`);
    for (const other of others) this.validateMember(other);
    if (others.includes(name)) throw invalidRequest(`${quote(name)} cannot be their own companion.`);
    if (new Set(others).size < others.length) {
      throw invalidRequest(`The companions of ${quote(name)} list the same member twice.`);
    }
  }
}

/**
 * @template T
 * @param {ByName<T>} byName
 * @param {string} subject
 * @returns {[string, T][]}
 */
function entriesByName(byName, subject) {
  if (byName instanceof Map) return [...byName];
  if (!isObject(byName)) throw invalidRequest(`A party's ${subject} must be an object or a Map, by name.`);
  return Object.entries(withoutUndefined(byName));
}
