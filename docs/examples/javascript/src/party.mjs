// A whole game as one value: its characters, whom their luck reaches (#reach), its rules and its dice (#party).

import { SeededDice } from "./dice.mjs";
import { validateLuck } from "./luck.mjs";
import { drawAmount, drawCheck, drawFortune, drawVane, runOnSeed } from "./play.mjs";
import { areSameRules } from "./presets.mjs";
import { Rulebook } from "./rulebook.mjs";
import { readSavedParty, writeSavedParty } from "./saved-party.mjs";
import { STANDARD } from "./standard.mjs";
import { PLAY_TERM_NAMES, validateInfluences } from "./terms.mjs";
import {
  LuckError,
  has,
  invalidRequest,
  invalidSave,
  isName,
  isObject,
  quote,
  validateOptions,
} from "./validation.mjs";

/** @import { Draws } from "./play.mjs" */
/** @import { Amount, AmountTerms, Check, FortuneRoll, FortuneTerms, Luck } from "./types.mjs" */
/** @import { PlayTerms, PreviewTerms, SavedParty, Terms, ThrowDice, VaneReading } from "./types.mjs" */

/**
 * An object, or a Map. Only a Map keeps names such as "2" in the order given.
 * @template T
 * @typedef {Record<string, T> | Map<string, T>} ByName
 */

const MAX_COMPANIONS = 1000;
// What Python counts as blank, so that it can open a save with a newcomer's name.
const BLANK_NAME = /^[\p{White_Space}\x1c-\x1f]*$/u;

/**
 * Names and their luck. A party is immutable: a roll returns its result and a new party.
 * In the terms of a member's check, `influencedBy` adds the levels of outsiders.
 */
export class Party {
  /**
   * @param {Rulebook} book
   * @param {ByName<Partial<Luck>>} members
   * @param {ByName<string[]> | null} [companions] Whom each one's luck may reach, in order; nobody,
   *   for a member left out. By default, all are one another's companions.
   * @param {{seed?: number | bigint | string | null}} [options] A seed gives the party dice of its own.
   *   It is any that SeededDice takes, so "42" is 42.
   */
  constructor(book, members, companions = null, options = {}) {
    if (!(book instanceof Rulebook)) throw invalidRequest("A Party needs a Rulebook as its first argument.");
    const { seed = null } = validateOptions(options, ["seed"], "A Party");
    /** @readonly */
    this.book = book;
    /** @private Whether a save holds the rules. */
    this.hasOwnRules = true;
    /** @private */
    this.dice = seed === null ? null : new SeededDice(seed);
    /** @private @type {string[]} Those whom no newcomer joins. */
    this.loners = [];
    /** @private @type {Map<string, Luck>} */
    this.lucks = new Map();
    for (const [name, luck] of entriesByName(members, "members")) {
      if (!isName(name)) throw invalidRequest("A member's name must have 1 to 200 characters.");
      this.lucks.set(name, validateLuck(book.tables, luck));
    }
    /** @private @type {Map<string, string[]> | null} */
    this.chosenCompanions = null;
    if (companions !== null) {
      this.chosenCompanions = new Map();
      for (const [name, others] of entriesByName(companions, "companions")) {
        if (others === undefined) continue;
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
    const party = this.copy();
    party.lucks = new Map(this.lucks);
    party.lucks.set(name, validateLuck(this.book.tables, luck));
    return party;
  }

  /**
   * A copy with one more member (#joining), who goes at the end of the lists of those whom they join.
   * By default they join all who are not alone, if those are all one another's companions.
   * @param {string} name
   * @param {Partial<Luck>} luck
   * @param {{alone?: boolean, joins?: string | null}} [options] One who is `alone` has no companions and is
   *   nobody's. One who `joins` a member joins that member's companions too.
   * @returns {Party}
   */
  withMember(name, luck, options = {}) {
    const { alone = false, joins = null } = validateOptions(options, ["alone", "joins"], "withMember");
    if (!isName(name) || BLANK_NAME.test(name)) {
      throw invalidRequest("A member's name must have 1 to 200 characters, and not be blank.");
    }
    if (this.lucks.has(name)) throw invalidRequest(`${quote(name)} is in the party already.`);
    const validLuck = validateLuck(this.book.tables, luck);
    if (typeof alone !== "boolean") throw invalidRequest("alone must be true or false.");
    if (alone && joins !== null) throw invalidRequest(`${quote(name)} cannot both be alone and join ${quote(joins)}.`);

    const group = alone ? [] : this.groupToJoin(joins);
    const lists = new Map();
    for (const member of this.names()) lists.set(member, this.companions(member));
    for (const member of group) lists.get(member).push(name);
    lists.set(name, group);
    for (const member of [name, ...group]) {
      if (lists.get(member).length <= MAX_COMPANIONS) continue;
      throw invalidRequest(`${quote(member)} cannot have more than ${MAX_COMPANIONS} companions.`);
    }

    const party = this.copy();
    party.lucks = new Map(this.lucks);
    party.lucks.set(name, validLuck);
    party.chosenCompanions = lists;
    party.loners = this.loners.filter((loner) => !group.includes(loner));
    if (alone) party.loners.push(name);
    return party;
  }

  /**
   * A copy without one member, who is taken off every list of companions.
   * @param {string} name
   * @returns {Party}
   */
  without(name) {
    this.validateMember(name);
    const party = this.copy();
    party.lucks = new Map(this.lucks);
    party.lucks.delete(name);
    party.chosenCompanions = new Map();
    for (const member of party.names()) {
      const staying = this.companions(member).filter((other) => other !== name);
      party.chosenCompanions.set(member, staying);
    }
    party.loners = this.loners.filter((loner) => loner !== name);
    return party;
  }

  /**
   * Those whom this member's luck may reach, in order.
   * @param {string} name
   */
  companions(name) {
    this.validateMember(name);
    return this.firstCompanions(name, Infinity);
  }

  /**
   * Those whom this member's luck reaches now.
   * @param {string} name
   */
  reached(name) {
    this.validateMember(name);
    const { level } = /** @type {Luck} */ (this.lucks.get(name));
    const row = this.book.tables.levels[level];
    return this.firstCompanions(name, row.reach);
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
   * @param {Pick<Check, "events">} result
   */
  touched(name, result) {
    if (!Array.isArray(result?.events)) throw invalidRequest("touched needs the result of a check.");
    const events = this.book.tables.events;
    let reach = 0;
    for (const event of result.events) {
      if (!has(events, event)) throw invalidRequest(`These rules have no event ${quote(event)}.`);
      reach = Math.max(reach, events[event].reach);
    }
    return this.companions(name).slice(0, reach);
  }

  /**
   * @param {string} name
   * @param {PreviewTerms} [terms]
   */
  diceNeeded(name, terms = {}) {
    return this.book.diceNeeded(this.luck(name), this.withInfluences(name, terms));
  }

  /**
   * @param {string} name
   * @param {PreviewTerms} [terms]
   */
  gameThrowsNeeded(name, terms = {}) {
    return this.book.gameThrowsNeeded(this.luck(name), this.withInfluences(name, terms));
  }

  /**
   * @param {string} name
   * @param {PreviewTerms} [terms]
   */
  preview(name, terms = {}) {
    return this.book.preview(this.luck(name), this.withInfluences(name, terms));
  }

  /**
   * A member's check on dice that have fallen already.
   * @param {string} name
   * @param {number[]} faces
   * @param {Terms} [terms]
   * @returns {{result: Check, party: Party}}
   */
  check(name, faces, terms = {}) {
    const result = this.book.check(this.luck(name), faces, this.withInfluences(name, terms));
    return { result, party: this.withLuck(name, result.luck) };
  }

  /**
   * A member's check on the party's own dice.
   * @param {string} name
   * @param {PlayTerms} [terms]
   * @returns {{result: Check, party: Party}}
   */
  play(name, terms = {}) {
    const draws = drawCheck(this.book, this.luck(name), this.withInfluences(name, terms));
    const { result, party } = this.runOnOwnDice(draws);
    return { result, party: party.withLuck(name, result.luck) };
  }

  /**
   * A member's check on the host's dice, which are asked for only when they are needed.
   * @param {string} name
   * @param {PlayTerms & {throwDice: ThrowDice}} options
   * @returns {Promise<{result: Check, party: Party}>}
   */
  async playAsync(name, options) {
    validateOptions(options, [...PLAY_TERM_NAMES, "throwDice"], "playAsync");
    if (this.dice !== null) throw invalidRequest("This party has a seed, and so dice of its own. Use play.");
    const result = await this.book.play(this.luck(name), this.withInfluences(name, options));
    return { result, party: this.withLuck(name, result.luck) };
  }

  /**
   * An amount such as "2d6+3", on the party's own dice.
   * @param {string} text
   * @param {AmountTerms} [terms]
   * @returns {{result: Amount, party: Party}}
   */
  amount(text, terms = {}) {
    return this.runOnOwnDice(drawAmount(this.book, text, terms));
  }

  /**
   * A member's vane reading on the party's own dice.
   * @param {string} name
   * @returns {{result: VaneReading, party: Party}}
   */
  vane(name) {
    const { result, party } = this.runOnOwnDice(drawVane(this.book, this.luck(name)));
    return { result, party: party.withLuck(name, result.luck) };
  }

  /**
   * A fortune roll on the party's own dice.
   * @param {FortuneTerms} [terms]
   * @returns {{result: FortuneRoll, party: Party}}
   */
  fortune(terms = {}) {
    return this.runOnOwnDice(drawFortune(this.book, terms));
  }

  /**
   * The whole game as plain JSON, which `fromDict` and Python's `Party.from_dict` read.
   * @returns {SavedParty}
   */
  toDict() {
    const members = this.names().map((name) => {
      const member = { name, luck: this.luck(name), companions: this.companions(name) };
      return this.loners.includes(name) ? { ...member, alone: true } : member;
    });
    return writeSavedParty(members, this.hasOwnRules ? this.book.tables : null, this.dice);
  }

  toJSON() {
    return this.toDict();
  }

  /**
   * Resumes what `toDict` or Python's `to_dict` wrote.
   * @param {SavedParty} saved
   * @param {Rulebook} [book] Plays a party that was saved without rules. It may not differ from saved ones.
   * @returns {Party}
   */
  static fromDict(saved, book) {
    if (book !== undefined && !(book instanceof Rulebook)) {
      throw invalidRequest("The second argument of fromDict must be a Rulebook.");
    }
    const party = Party.read(saved, book ?? new Rulebook(STANDARD));
    if (book !== undefined && party.hasOwnRules && !areSameRules(book.tables, party.book.tables)) {
      throw invalidRequest(
        "This party was saved with rules of its own, and the Rulebook has others. Leave the Rulebook out " +
          "to keep them, or make a new Party with the same lucks.",
      );
    }
    return party;
  }

  /**
   * @private
   * @param {SavedParty} saved
   * @param {Rulebook} bookIfNoRules
   */
  static read(saved, bookIfNoRules) {
    try {
      const { lucks, companions, loners, tables, dice } = readSavedParty(saved);
      const party = new Party(tables === null ? bookIfNoRules : new Rulebook(tables), lucks, companions);
      party.hasOwnRules = tables !== null;
      party.loners = loners;
      party.dice = dice;
      return party;
    } catch (error) {
      if (!(error instanceof LuckError)) throw error;
      throw invalidSave(`The saved party cannot be read. ${error.message}`);
    }
  }

  /**
   * The copy shares its fields with this party, so replace a field and never change one in place.
   * @private
   * @returns {Party}
   */
  copy() {
    return Object.assign(Object.create(Party.prototype), this);
  }

  /**
   * @private
   * @template Result
   * @param {Draws<Result>} draws
   */
  runOnOwnDice(draws) {
    if (this.dice === null) throw invalidRequest("This party has no dice of its own. Give it a seed.");
    const party = this.copy();
    party.dice = new SeededDice(this.dice.seed, this.dice.draws);
    const result = runOnSeed(draws, party.dice);
    return { result, party };
  }

  /**
   * It stops at the count, since each check asks whom every member reaches.
   * @private
   * @param {string} name
   * @param {number} count
   */
  firstCompanions(name, count) {
    const candidates = this.chosenCompanions === null ? this.lucks.keys() : this.chosenCompanions.get(name);
    const first = [];
    for (const other of candidates ?? []) {
      if (first.length === count) break;
      if (other !== name) first.push(other);
    }
    return first;
  }

  /**
   * Those whom a newcomer joins, through this member or else by default.
   * @private
   * @param {string | null} member
   */
  groupToJoin(member) {
    if (member !== null) return [member, ...this.companions(member)];
    const group = this.names().filter((name) => !this.loners.includes(name));
    if (this.areMutual(group)) return group;
    throw invalidRequest(
      "The members are not all one another's companions, so say whom the newcomer joins, " +
        `as in { joins: ${quote(group[0])} }, or pass { alone: true }.`,
    );
  }

  /**
   * Whether each of these has all the others as companions, and nobody else.
   * @private
   * @param {string[]} names
   */
  areMutual(names) {
    const everyone = new Set(names);
    for (const name of names) {
      const companions = this.companions(name);
      if (companions.length !== names.length - 1) return false;
      if (!companions.every((other) => everyone.has(other))) return false;
    }
    return true;
  }

  /**
   * Adds the members who reach the roller to any outsiders in `influencedBy`.
   * @private
   * @template {PreviewTerms} T
   * @param {string} name
   * @param {T} terms
   * @returns {T}
   */
  withInfluences(name, terms) {
    if (!isObject(terms)) throw invalidRequest("The terms of a check must be an object.");
    const { influencedBy: outsiders = [] } = terms;
    validateInfluences(outsiders);
    const insiders = this.influences(name).map((influence) => influence.level);
    return { ...terms, influencedBy: [...insiders, ...outsiders] };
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
  return Object.entries(byName);
}
