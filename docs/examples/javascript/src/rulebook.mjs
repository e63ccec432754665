// The main API. Each method validates its input, and calls the module that implements the rule.

import { gameThrowsNeeded, luckDiceNeeded, resolveCheck, validateInfluences, validateTerms } from "./check.mjs";
import { validatePool } from "./dice.mjs";
import { planFortuneRoll, resolveFortuneRoll } from "./fortune.mjs";
import { validateLuck } from "./luck.mjs";
import { bandContains, findBand } from "./scale.mjs";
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

/** @import { FortuneTerms, Grade, Luck, Options, Tables, Terms } from "./types.mjs" */

const GM_OPTIONS = ["sequences", "any_die", "restart_tallies", "reverse_sequences"];

/** The rules, bound to one set of tables. It holds no state, throws no dice and changes no argument. */
export class Rulebook {
  /**
   * @param {Tables} tables STANDARD, or a parsed rules.json.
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
   * Validates a luck, and returns a copy with defaults for the missing keys.
   * @param {Partial<Luck>} [saved]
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
   */
  diceNeeded(luck) {
    return luckDiceNeeded(this.tables, this.luck(luck));
  }

  /**
   * How often to throw a game's own dice for the next check: 0 to 3 times (#game-roll).
   * Only an ignored roll, such as triple 6s, then uses fewer.
   * @param {Partial<Luck>} luck
   * @param {Pick<Terms, "influencedBy">} [terms]
   * @returns {number}
   */
  gameThrowsNeeded(luck, terms = {}) {
    const { influencedBy = [] } = validateOptions(terms, ["influencedBy"], "gameThrowsNeeded");
    validateInfluences(influencedBy);
    return gameThrowsNeeded(this.tables, this.luck(luck), influencedBy);
  }

  /**
   * One check (#check). Keep the result's `luck` for the next.
   * @param {Partial<Luck>} luck
   * @param {number[]} faces One for each of `diceNeeded`, in that order.
   * @param {Terms} [terms]
   */
  check(luck, faces, terms = {}) {
    const fullTerms = validateTerms(terms, (value, difficulty) => this.grade(value, difficulty));
    return resolveCheck(this.tables, this.luck(luck), faces, fullTerms);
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
    return pickVanePool(this.tables, this.luck(luck), face);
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
    const validLuck = this.luck(luck);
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
    const { level } = this.luck(luck);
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
