// Reading a roll or an amount from text, by the grammar of the specification (#text-roll).

import { looksLikeChance, readChance } from "./chance.mjs";
import { MAX_SIDES } from "./dice.mjs";
import { isNumberWord, splitIntoTokens } from "./tokens.mjs";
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
 * @property {string} text As written, without its sign.
 */

/**
 * @typedef {object} ParsedRoll
 * @property {Term[]} terms
 * @property {boolean} isUnder Whether it is written with <=, so that low totals are good.
 * @property {number[]} targets
 * @property {number | null} crit
 * @property {number | null} fumble
 * @property {number | null} chance In billionths, if the roll is one such as 12.5%.
 * @property {string} text
 */

/**
 * Is given the text before a comparison that is refused, that comparison and the text after it.
 * Returns a sentence that says what to write, or nothing.
 * @typedef {(before: string, comparison: string, after: string) => string} Adviser
 */

const MAX_ROLL_LENGTH = 200;
const MAX_WRITTEN_NUMBER = 1000000;
const MAX_ROLL_DICE = 100;
const MAX_TARGETS = 3;
const ROLL_EXAMPLES = "d20+5 >= 17 crit 20, 2d6+1 >= 7/10, d% <= 45, 12d6cs>=5 >= 4 or 12.5%";
const AMOUNT_EXAMPLES = "2d6+3, 4d6dl1 or 2d6*10";
const ARITHMETIC_ADVICE =
  "brackets and division are not read, so do that to the total of an amount, or adjust the target of a roll";
const D66_ADVICE =
  "players read d66 as two d6, for tens and ones. For that, write d6*10+d6 in a roll's text, or " +
  "give a pool as 2d6. One die of 66 sides can be given only in Python, as the pool [66]";

/**
 * Reads a roll by the grammar alone, as suits a stored text. A new one goes through slips.mjs.
 * @param {string} text
 */
export function parseRoll(text) {
  return readRoll(text, () => "");
}

/**
 * @param {string} text
 * @param {Adviser} adviser
 */
export function readRoll(text, adviser) {
  return new NotationReader(text, ROLL_EXAMPLES).roll(adviser);
}

/**
 * Reads a roll that has no target.
 * @param {string} text
 */
export function readAmount(text) {
  return new NotationReader(text, AMOUNT_EXAMPLES).amount();
}

/**
 * Whether a number is at least as good as another, for this roll.
 * @param {{isUnder: boolean}} roll
 * @param {number} number
 * @param {number} other
 */
export function reaches(roll, number, other) {
  return roll.isUnder ? number <= other : number >= other;
}

/** @param {Term[]} terms */
export function countDice(terms) {
  let count = 0;
  for (const term of terms) count += term.dice?.count ?? 0;
  return count;
}

/** Reads a text from left to right. Each rule of the grammar has a method of its name. */
class NotationReader {
  /**
   * @param {string} text
   * @param {string} examples
   */
  constructor(text, examples) {
    if (!isText(text, MAX_ROLL_LENGTH)) {
      throw invalidRequest(`A roll or an amount must be a text of 1 to ${MAX_ROLL_LENGTH} characters.`);
    }
    this.text = text;
    this.examples = examples;
    this.tokens = splitIntoTokens(text);
    /** Of the next token. */
    this.place = 0;
    /** @type {Term[]} */
    this.terms = [];
  }

  amount() {
    this.total();
    if (this.isNext(">=", "<=", ">", "<", "vs", "dc")) throw this.refusal("an amount has no target");
    if (this.next() !== "") throw this.refusal("expected + or -");
    return this.terms;
  }

  /**
   * @param {Adviser} adviser
   * @returns {ParsedRoll}
   */
  roll(adviser) {
    if (looksLikeChance(this.tokens)) return readChance(this.text, this.tokens);
    this.total();
    if (this.isNext(">", "<", "vs", "dc")) throw this.comparisonRefusal(adviser);
    if (this.next() === "" && this.lastDice()?.worth === "successes") {
      throw this.refusal("expected a second >= and a target, for how many dice must count");
    }
    if (!this.isNext(">=", "<=")) throw this.refusal("expected >= or <= and a target, or + or -");
    const isUnder = this.take() === "<=";
    const targets = this.targets(isUnder);

    let crit = this.naturalAfter("crit");
    const fumble = this.naturalAfter("fumble");
    if (crit === null) crit = this.naturalAfter("crit");
    if (this.next() === "-" && (crit !== null || fumble !== null)) {
      throw this.refusal("give only the end of the range, such as crit 19 for 19 to 20");
    }
    if (this.next() !== "") throw this.refusal("expected nothing after the target but one crit and one fumble");
    if (countDice(this.terms) === 0) throw this.refusal("a roll needs at least one die", 0);
    return { terms: this.terms, isUnder, targets, crit, fumble, chance: null, text: this.text };
  }

  total() {
    this.terms.push(this.term());
    while (this.isNext("+", "-")) this.terms.push(this.term());
    if (this.next() === "/") throw this.refusal(ARITHMETIC_ADVICE);
  }

  lastDice() {
    return this.terms.filter((term) => term.dice !== null).pop()?.dice;
  }

  /** @param {boolean} isUnder */
  targets(isUnder) {
    const targets = [this.integer("a target")];
    while (this.takes("/")) {
      const place = this.place;
      const target = this.integer("a target");
      if (targets.length === MAX_TARGETS) throw this.refusal(`a roll has at most ${MAX_TARGETS} targets`, place);
      const last = targets[targets.length - 1];
      if (!reaches({ isUnder }, target, last)) throw this.refusal("no target may be easier than the last", place);
      targets.push(target);
    }
    return targets;
  }

  /** @param {"crit" | "fumble"} word */
  naturalAfter(word) {
    if (!this.takes(word)) return null;
    return this.integer(`the natural roll that is a ${word}`);
  }

  /** @param {Adviser} adviser */
  comparisonRefusal(adviser) {
    const place = this.place;
    let comparison = this.take();
    let problem = "a target follows >= or <=";
    if (comparison === ">" || comparison === "<") problem = `tools differ on what ${comparison} means`;
    if (comparison === "vs") {
      this.takes(".");
      if (this.takes("dc") || this.takes("ac")) comparison = "dc";
    }
    const before = this.text.slice(0, this.tokens[place].start);
    const after = this.text.slice(this.tokens[this.place - 1].end);
    return this.refusal(problem, place, adviser(before, comparison, after));
  }

  /** @returns {Term} */
  term() {
    const sign = this.signs();
    const start = this.place;
    const number = this.next() === "d" ? 1 : this.number("dice such as 2d6, or a number", 0, MAX_WRITTEN_NUMBER);
    let dice = null;
    if (this.takes("d")) {
      if (number === 0 || countDice(this.terms) + number > MAX_ROLL_DICE) {
        throw this.refusal(`a term needs a die, and a roll has at most ${MAX_ROLL_DICE}`, start);
      }
      dice = this.dice(number);
      if (this.isNext("!", "e", "r", "x")) throw this.explodingRefusal();
    }
    const factor = sign * this.multiplier();
    let text = "";
    for (let place = start; place < this.place; place++) text += this.tokens[place].word;
    return { factor, dice, number, text };
  }

  /**
   * What follows the "d".
   * @param {number} count
   * @returns {TermDice}
   */
  dice(count) {
    const isFudge = this.takes("f");
    const sides = isFudge ? 3 : this.sides();
    /** @type {(worth: TermDice["worth"], operand: number) => TermDice} */
    const diceWorth = (worth, operand) => ({ count, sides, isFudge, worth, operand });
    if (this.isNext("kh", "kl")) {
      const worth = this.take() === "kl" ? "lowest" : "highest";
      return diceWorth(worth, this.numberOr1("how many dice to keep", count));
    }
    if (this.isNext("dh", "dl")) {
      if (count === 1) throw this.refusal("to drop a die, a term needs at least two");
      const worth = this.take() === "dh" ? "lowest" : "highest";
      return diceWorth(worth, count - this.numberOr1("how many dice to drop", count - 1));
    }
    if (this.takes("cs")) {
      if (!this.takes(">=")) throw this.refusal("expected >= after cs, as in 12d6cs>=5");
      const face = isFudge ? this.number("a face", 0, 1) : this.number("a face", 1, sides);
      return diceWorth("successes", face);
    }
    return diceWorth("sum", count);
  }

  sides() {
    if (this.takes("%")) return 100;
    if (Number(this.next()) === 66) throw this.refusal(D66_ADVICE);
    return this.number("F, % or the number of sides", 1, MAX_SIDES);
  }

  explodingRefusal() {
    const problem = "exploding and rerolled dice need a function; see gameThrows";
    if (this.next() !== "x") return this.refusal(problem);
    return this.refusal(`tools differ on what x means. To multiply, write *. Otherwise, ${problem}`);
  }

  multiplier() {
    if (!this.takes("*")) return 1;
    const multiplier = this.number("a number to multiply by", 1, MAX_WRITTEN_NUMBER);
    if (this.next() === "d") throw this.refusal("a multiplier goes after its dice, as in 2d6*10");
    return multiplier;
  }

  /** @param {string} what */
  integer(what) {
    const sign = this.signs();
    const number = this.number(what, 0, MAX_WRITTEN_NUMBER);
    return sign < 0 ? 0 - number : number; // A bare minus would turn 0 into a negative zero.
  }

  /** 1 or -1, for any number of signs. */
  signs() {
    let sign = 1;
    while (this.isNext("+", "-")) {
      if (this.take() === "-") sign = -sign;
    }
    return sign;
  }

  /**
   * @param {string} what
   * @param {number} highest
   */
  numberOr1(what, highest) {
    return isNumberWord(this.next()) ? this.number(what, 1, highest) : 1;
  }

  /**
   * @param {string} what
   * @param {number} lowest
   * @param {number} highest
   */
  number(what, lowest, highest) {
    if (this.next() === "(") throw this.refusal(ARITHMETIC_ADVICE);
    if (!isNumberWord(this.next())) throw this.refusal(`expected ${what}`);
    const number = Number(this.next());
    if (number < lowest || number > highest) {
      throw this.refusal(`expected ${what}, from ${lowest} to ${highest.toLocaleString("en-US")}`);
    }
    this.take();
    return number;
  }

  /** The next token, or "" at the end. */
  next() {
    return this.place < this.tokens.length ? this.tokens[this.place].word : "";
  }

  /** @param {string[]} choices */
  isNext(...choices) {
    return choices.includes(this.next());
  }

  take() {
    const word = this.next();
    this.place += 1;
    return word;
  }

  /**
   * Takes the next token if it is this one, and returns whether it was.
   * @param {string} word
   */
  takes(word) {
    if (this.next() !== word) return false;
    this.take();
    return true;
  }

  /** @param {string} problem */
  refusal(problem, place = this.place, advice = "") {
    let where = "at its end";
    if (place < this.tokens.length) {
      const { start, end } = this.tokens[place];
      where = `at character ${start + 1}, ${quote(this.text.slice(start, end))}`;
    }
    const ending = advice || ` It should be like ${this.examples}.`;
    return invalidRequest(`The roll ${quote(this.text)} cannot be read ${where}: ${problem}.${ending}`);
  }
}
