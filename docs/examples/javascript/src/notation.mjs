// Reading a roll or an amount from text, by the grammar of the specification (#text-roll).

import { MAX_SIDES } from "./dice.mjs";
import { invalidRequest, isText, quote } from "./validation.mjs";

/**
 * @typedef {object} TermDice
 * @property {number} count
 * @property {number} sides 3 for a dF.
 * @property {boolean} isFudge Whether they are dF, which show -1, 0 or 1.
 * @property {"sum" | "highest" | "lowest" | "successes"} worth
 * @property {number} operand How many are kept, or the lowest face that is a success.
 */

/**
 * @typedef {object} Term
 * @property {number} factor Its sign times its multiplier.
 * @property {TermDice | null} dice
 * @property {number} number Its worth, if it has no dice.
 */

/**
 * @typedef {object} ParsedRoll
 * @property {Term[]} terms
 * @property {boolean} isUnder Whether it is written with <=, so that low totals are good.
 * @property {number[]} targets
 * @property {number | null} crit
 * @property {number | null} fumble
 */

const MAX_ROLL_LENGTH = 200;
const MAX_WRITTEN_NUMBER = 1000000;
const MAX_ROLL_DICE = 100;
const MAX_TARGETS = 3;
// Any other character is a token by itself, so that the grammar can refuse it.
const ROLL_TOKEN = /[0-9]+|crit|fumble|kh|kl|dh|dl|cs|>=|<=|\S/gu;

/**
 * A roll such as "d20+5 >= 17 crit 20".
 * @param {string} text
 * @returns {ParsedRoll}
 */
export function parseRoll(text) {
  const reader = new NotationReader(text);
  const roll = reader.roll();
  reader.end();
  if (countDice(roll.terms) === 0) throw reader.refusal("it has no dice");
  for (let index = 1; index < roll.targets.length; index++) {
    if (reaches(roll, roll.targets[index - 1], roll.targets[index])) {
      throw reader.refusal("each target must be harder than the one before");
    }
  }
  if (roll.crit !== null && roll.fumble !== null && reaches(roll, roll.fumble, roll.crit)) {
    throw reader.refusal("one natural roll would be both a crit and a fumble");
  }
  if (mayCountSuccesses(roll)) {
    throw reader.refusal('it could mean a sum, as in "5d10+0 >= 8", or a count, as in "5d10cs>=8 >= 1"');
  }
  return roll;
}

/**
 * The terms of an amount such as "2d6+3".
 * @param {string} text
 */
export function parseAmount(text) {
  const reader = new NotationReader(text);
  const terms = reader.total();
  reader.end();
  return terms;
}

/**
 * Whether a number is at least as good as another, for this roll.
 * @param {ParsedRoll} roll
 * @param {number} number
 * @param {number} other
 */
export function reaches(roll, number, other) {
  return roll.isUnder ? number <= other : number >= other;
}

/** @param {Term[]} terms */
function countDice(terms) {
  let count = 0;
  for (const term of terms) count += term.dice?.count ?? 0;
  return count;
}

/**
 * Some tools read "5d10 >= 8" as the number of dice that show 8 or more.
 * @param {ParsedRoll} roll
 */
function mayCountSuccesses({ terms, isUnder, targets }) {
  if (isUnder || targets.length > 1 || countDice(terms) < 3) return false;
  const arePlainDice = terms.every(({ factor, dice }) => factor === 1 && dice?.worth === "sum" && !dice.isFudge);
  const [target] = targets;
  const isFace = terms.some(({ dice }) => dice !== null && 1 <= target && target <= dice.sides);
  return arePlainDice && isFace;
}

/** @param {string} text */
function splitIntoTokens(text) {
  const plain = text
    .toLowerCase()
    .replace(/[\u2212\u2013]/g, "-")
    .replace(/\u00d7/g, "*")
    .replace(/\u2265/g, ">=")
    .replace(/\u2264/g, "<=");
  return plain.match(ROLL_TOKEN) ?? [];
}

/** Reads a text from left to right. Each rule of the grammar has a method of its name. */
class NotationReader {
  /** @param {string} text */
  constructor(text) {
    if (!isText(text, MAX_ROLL_LENGTH)) {
      throw invalidRequest(`A roll or an amount must be a text of 1 to ${MAX_ROLL_LENGTH} characters.`);
    }
    this.text = text;
    /** @type {string[]} Those that are still to be read. */
    this.tokens = splitIntoTokens(text);
  }

  /** @returns {ParsedRoll} */
  roll() {
    const terms = this.total();
    const comparison = this.take(">=", "<=");
    if (comparison === null) throw this.unexpected(">= or <= and a target");
    const targets = [this.integer()];
    while (targets.length < MAX_TARGETS && this.take("/")) targets.push(this.integer());

    let crit = this.take("crit") ? this.integer() : null;
    const fumble = this.take("fumble") ? this.integer() : null;
    if (crit === null && this.take("crit")) crit = this.integer();
    return { terms, isUnder: comparison === "<=", targets, crit, fumble };
  }

  total() {
    const terms = [this.term()];
    while (this.isNext("+", "-")) terms.push(this.term());
    if (countDice(terms) > MAX_ROLL_DICE) throw this.refusal(`it has more than ${MAX_ROLL_DICE} dice`);
    return terms;
  }

  /** @returns {Term} */
  term() {
    const sign = this.signs();
    const number = this.isNext("d") ? 1 : this.number();
    const dice = this.take("d") ? this.dice(number) : null;
    const multiplier = this.take("*") ? this.number() : 1;
    if (multiplier === 0) throw this.refusal("a multiplier must be at least 1");
    return { factor: sign * multiplier, dice, number };
  }

  /**
   * What follows the "d".
   * @param {number} count
   * @returns {TermDice}
   */
  dice(count) {
    if (count === 0) throw this.refusal("a term cannot have 0 dice");
    const isFudge = this.take("f") !== null;
    const sides = isFudge ? 3 : this.sides();
    const dice = { count, sides, isFudge };
    if (this.take("kh")) return { ...dice, worth: "highest", operand: this.diceToKeep(count) };
    if (this.take("kl")) return { ...dice, worth: "lowest", operand: this.diceToKeep(count) };
    if (this.take("dh")) return { ...dice, worth: "lowest", operand: count - this.diceToDrop(count) };
    if (this.take("dl")) return { ...dice, worth: "highest", operand: count - this.diceToDrop(count) };
    if (this.take("cs")) return { ...dice, worth: "successes", operand: this.faceOfSuccess(sides, isFudge) };
    return { ...dice, worth: "sum", operand: count };
  }

  sides() {
    if (this.take("%")) return 100;
    const sides = this.number();
    if (sides < 2 || sides > MAX_SIDES) throw this.refusal(`a die must have 2 to ${MAX_SIDES} sides`);
    if (sides === 66) throw this.refusal('tools differ on d66; for tens and units, write "d6*10+d6"');
    return sides;
  }

  /** @param {number} count */
  diceToKeep(count) {
    const kept = this.isNumberNext() ? this.number() : 1;
    if (kept < 1 || kept > count) throw this.refusal("it must keep from one die to all of them");
    return kept;
  }

  /** @param {number} count */
  diceToDrop(count) {
    const dropped = this.isNumberNext() ? this.number() : 1;
    if (dropped < 1 || dropped >= count) throw this.refusal("it must drop from one die to all but one");
    return dropped;
  }

  /**
   * @param {number} sides
   * @param {boolean} isFudge
   */
  faceOfSuccess(sides, isFudge) {
    if (!this.take(">=")) throw this.unexpected(">= after cs");
    const face = this.number();
    const isOnDie = isFudge ? face <= 1 : 1 <= face && face <= sides;
    if (!isOnDie) throw this.refusal(`the dice have no face ${face}`);
    return face;
  }

  integer() {
    const sign = this.signs();
    const number = this.number();
    return sign < 0 ? 0 - number : number; // A bare minus would turn 0 into a negative zero.
  }

  /** 1 or -1, for any number of signs. */
  signs() {
    let sign = 1;
    while (this.isNext("+", "-")) {
      if (this.tokens.shift() === "-") sign = -sign;
    }
    return sign;
  }

  number() {
    if (!this.isNumberNext()) throw this.unexpected("a number");
    const number = Number(this.tokens.shift());
    if (number > MAX_WRITTEN_NUMBER) throw this.refusal(`a number can be at most ${MAX_WRITTEN_NUMBER}`);
    return number;
  }

  end() {
    if (this.tokens.length > 0) throw this.unexpected("nothing more");
  }

  isNumberNext() {
    return /^[0-9]/.test(this.tokens[0] ?? "");
  }

  /** @param {string[]} choices */
  isNext(...choices) {
    return choices.includes(this.tokens[0]);
  }

  /**
   * Reads the next token if it is one of the choices.
   * @param {string[]} choices
   */
  take(...choices) {
    if (!this.isNext(...choices)) return null;
    return this.tokens.shift() ?? null;
  }

  /** @param {string} expected */
  unexpected(expected) {
    const place = this.tokens.length > 0 ? quote(this.tokens.join("")) : "the end";
    return this.refusal(`expected ${expected} at ${place}`);
  }

  /** @param {string} reason */
  refusal(reason) {
    return invalidRequest(`Cannot read ${quote(this.text)}: ${reason}.`);
  }
}
