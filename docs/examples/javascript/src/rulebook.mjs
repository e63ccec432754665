// The main API. Each method validates its input, and calls the module that implements the rule.

import { AMOUNT_TERM_NAMES, resolveAmount } from "./amount.mjs";
import { lookAhead, resolveCheck } from "./check.mjs";
import { validatePool } from "./dice.mjs";
import { planFortuneRoll, resolveFortuneRoll } from "./fortune.mjs";
import { validateLuck } from "./luck.mjs";
import { drawAmount, drawCheck, runOnHostDice } from "./play.mjs";
import { previewCheck } from "./preview.mjs";
import { bandContains, findBand } from "./scale.mjs";
import { PLAY_TERM_NAMES, validatePreviewTerms, validateTerms } from "./terms.mjs";
import {
  has,
  invalidRequest,
  invalidRules,
  isInteger,
  isObject,
  validateInteger,
  validateOptions,
} from "./validation.mjs";
import { pickVanePool, resolveVane } from "./vane.mjs";

/** @import { Amount, AmountTerms, Check, FortuneTerms, Grade, Luck, Options } from "./types.mjs" */
/** @import { PlayTerms, PreviewTerms, Tables, Terms, ThrowDice } from "./types.mjs" */

const GM_OPTIONS = ["sequences", "any_die", "restart_tallies", "reverse_sequences"];

/** The rules, bound to one set of tables. It holds no state, has no dice and changes no argument. */
export class Rulebook {
  /**
   * @param {Tables} tables STANDARD, another preset, or a parsed rules.json.
   * @param {Partial<Options>} [options] The GM's options, in place of those in the tables.
   */
  constructor(tables, options = {}) {
    if (!isObject(tables) || !isObject(tables.levels)) {
      throw invalidRules("A Rulebook needs tables: STANDARD, or a parsed rules.json.");
    }
    const given = validateOptions(options, GM_OPTIONS, "A Rulebook", "invalid_rules");
    for (const [name, value] of Object.entries(given)) {
      if (typeof value !== "boolean") throw invalidRules(`The option ${name} must be true or false.`);
    }
    /** @type {Tables} */
    this.tables = { ...tables, options: { ...tables.options, ...given } };
  }

  /**
   * Validates a luck, and returns a copy with defaults for the missing keys. With no argument it makes a new
   * character's. Every other call refuses a luck of undefined, so that none is wiped by mistake.
   * @param {Partial<Luck> & {version?: number}} [saved]
   */
  luck(saved = {}) {
    return validateLuck(this.tables, saved);
  }

  /** @param {number} level */
  isLevel(level) {
    return isInteger(level) && has(this.tables.levels, level);
  }

  /**
   * Validates a pool against the tables, and returns a copy.
   * @param {number[]} pool
   */
  pool(pool, code = "invalid_request") {
    return validatePool(this.tables, pool, code);
  }

  /**
   * The sides of each die that the next check throws; none if it is only narrated.
   * @param {Partial<Luck>} luck
   * @param {PreviewTerms} [terms]
   */
  diceNeeded(luck, terms = {}) {
    const { influencedBy, charm } = validatePreviewTerms(terms, "diceNeeded");
    return lookAhead(this.tables, validateLuck(this.tables, luck), influencedBy, charm).dice;
  }

  /**
   * How often to throw a game's own dice for the next check: 0 to 3 times (#game-roll).
   * Only an ignored roll, such as triple 6s, then uses fewer.
   * @param {Partial<Luck>} luck
   * @param {PreviewTerms} [terms]
   * @returns {number}
   */
  gameThrowsNeeded(luck, terms = {}) {
    const { influencedBy, charm } = validatePreviewTerms(terms, "gameThrowsNeeded");
    return lookAhead(this.tables, validateLuck(this.tables, luck), influencedBy, charm).gameThrows;
  }

  /**
   * What is known of the next check before any die falls (#preview).
   * @param {Partial<Luck>} luck
   * @param {PreviewTerms} [terms]
   */
  preview(luck, terms = {}) {
    const { influencedBy, charm } = validatePreviewTerms(terms, "preview");
    return previewCheck(this.tables, validateLuck(this.tables, luck), influencedBy, charm);
  }

  /**
   * One check on the host's dice, which are asked for only when they are needed.
   * Keep the result's `luck` for the next.
   * @param {Partial<Luck>} luck
   * @param {PlayTerms & {throwDice: ThrowDice}} options
   * @returns {Promise<Check>}
   */
  async play(luck, options) {
    const { throwDice, ...terms } = validateOptions(options, [...PLAY_TERM_NAMES, "throwDice"], "play");
    const validLuck = validateLuck(this.tables, luck);
    return runOnHostDice(drawCheck(this, validLuck, terms), throwDice);
  }

  /**
   * One check on dice that have fallen already (#check). Keep the result's `luck` for the next.
   * @param {Partial<Luck>} luck
   * @param {number[]} faces One for each of `diceNeeded`, in that order.
   * @param {Terms} [terms]
   */
  check(luck, faces, terms = {}) {
    const fullTerms = validateTerms(terms);
    return resolveCheck(this.tables, validateLuck(this.tables, luck), faces, fullTerms);
  }

  /**
   * An amount such as "2d6+3", on dice that have fallen already (#amount).
   * @param {string} text
   * @param {number[][]} throws The faces of each throw. Those that are not needed are not looked at.
   * @param {AmountTerms} [terms]
   */
  amount(text, throws, terms = {}) {
    return resolveAmount(this.tables, text, throws, terms);
  }

  /**
   * An amount on the host's dice.
   * @param {string} text
   * @param {AmountTerms & {throwDice: ThrowDice}} options
   * @returns {Promise<Amount>}
   */
  async playAmount(text, options) {
    const { throwDice, ...terms } = validateOptions(options, [...AMOUNT_TERM_NAMES, "throwDice"], "playAmount");
    return runOnHostDice(drawAmount(this, text, terms), throwDice);
  }

  /**
   * The bundled grader (#grader).
   * @param {number} value
   * @param {number} difficulty
   */
  grade(value, difficulty) {
    if (!Number.isFinite(value) || !Number.isFinite(difficulty)) {
      throw invalidRequest("The value and the difficulty must be numbers.");
    }
    return /** @type {Grade} */ (findBand(this.tables.margins, value - difficulty));
  }

  /**
   * The pool that the vane picks (#vane-dice).
   * @param {Partial<Luck>} luck
   * @param {number} face Of a die with one side for each of `die_types`.
   */
  vaneDice(luck, face) {
    return pickVanePool(this.tables, validateLuck(this.tables, luck), face);
  }

  /**
   * Reads the vane (#vane). Throws `more_throws_needed` while the reading has not ended.
   * @param {Partial<Luck>} luck
   * @param {number[][]} throws
   * @param {number[] | null} [pool] Defaults to the luck's pool.
   */
  vane(luck, throws, pool = null) {
    // A bad pool is reported before a bad luck (#errors).
    const fewestDice = this.tables.vane.fewest_dice;
    const namedPool = pool === null ? null : validatePool(this.tables, pool, "invalid_request", fewestDice);
    const validLuck = validateLuck(this.tables, luck);
    return resolveVane(this.tables, validLuck, throws, namedPool ?? [...validLuck.pool]);
  }

  /**
   * Adds the GM's adjustment to an amount of karma, if the level's stance allows it (#karma).
   * @param {Partial<Luck>} luck
   * @param {number} amount
   */
  karma(luck, amount, adjustment = 0) {
    validateInteger(amount, "The amount of karma");
    validateInteger(adjustment, "The adjustment");
    const { level } = validateLuck(this.tables, luck);
    const stance = this.tables.levels[level].karma;
    if (!bandContains(this.tables.karma[stance], adjustment)) {
      throw invalidRequest(`The stance ${stance} forbids an adjustment of ${adjustment}.`);
    }
    return { stance, amount: amount + adjustment };
  }

  /**
   * The sides of each die of a fortune roll.
   * @param {FortuneTerms} [terms]
   */
  fortuneDice(terms = {}) {
    return planFortuneRoll(this.tables.fortune, terms).pool;
  }

  /**
   * A fortune roll (#fortune).
   * @param {number[]} faces One for each of `fortuneDice`.
   * @param {FortuneTerms} [terms]
   */
  fortune(faces, terms = {}) {
    return resolveFortuneRoll(this.tables.fortune, faces, terms);
  }
}
