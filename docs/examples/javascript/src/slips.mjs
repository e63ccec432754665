// Refusing a new roll or amount that fits the grammar, but is unlikely to say what was meant (#text-roll).
// A text that was stored means what it meant, so it is read by parseRoll alone.

import { countDice, parseRoll, reaches, readAmount, readRoll } from "./notation.mjs";
import { isNumberWord, splitIntoTokens, tidySpaces } from "./tokens.mjs";
import { rangeOfWorth } from "./total.mjs";
import { LuckError, invalidRequest, quote } from "./validation.mjs";

/** @import { ParsedRoll, Term, TermDice } from "./notation.mjs" */
/** @typedef {Term & {dice: TermDice}} DiceTerm */
/** @typedef {{least: number, most: number, size: number}} Naturals */
/** @typedef {{word: "crit" | "fumble", number: number, isHighEnd: boolean}} RareEnd */

/**
 * A roll such as "d20+5 >= 17 crit 20".
 * @param {string} text
 */
export function parseNewRoll(text) {
  const roll = readRoll(text, adviceOnComparison);
  const slip = slipInCritOrFumble(roll);
  if (slip !== null) {
    const advice = adviceToWrite([["", waysToWrite(roll)]]);
    throw invalidRequest(`The roll ${quote(text)} cannot be meant: ${slip}.${advice}`);
  }
  if (isSumOrCount(roll)) {
    const advice = adviceToWrite([
      [" for the sum", ifItParses(textOfSum(roll))],
      [" for at least one such die", ifItParses(textOfCount(roll))],
    ]);
    const meanings = `some tools add up its dice, and others count those that show ${roll.targets[0]} or more`;
    throw invalidRequest(`The roll ${quote(text)} has two meanings: ${meanings}.${advice}`);
  }
  return roll;
}

/**
 * The terms of an amount such as "2d6+3".
 * @param {string} text
 */
export function parseNewAmount(text) {
  const terms = readAmount(text);
  if (countDice(terms) > 0 || sumOfNumbers(terms) >= 0) return terms;
  const words = splitIntoTokens(text).map((token) => token.word);
  if (words.length !== 3 || !isNumberWord(words[0])) return terms;
  const low = Number(words[0]);
  const high = Number(words[2]);
  const advice = adviceToWrite([
    [" for the range", diceForRange(low, high)],
    [" for the difference", [String(low - high)]],
  ]);
  throw invalidRequest(`The amount ${quote(text)} has two meanings: old rule books write a range so.${advice}`);
}

/** @param {ParsedRoll} roll */
function diceTermsOf(roll) {
  return /** @type {DiceTerm[]} */ (roll.terms.filter((term) => term.dice !== null));
}

/** @param {Term[]} terms */
function sumOfNumbers(terms) {
  let sum = 0;
  for (const term of terms) {
    if (term.dice === null) sum += term.factor * term.number;
  }
  return sum;
}

// A crit or a fumble is a rare end of the main dice.

/** @param {ParsedRoll} roll */
function slipInCritOrFumble(roll) {
  if (roll.crit === null && roll.fumble === null) return null;
  const [first] = diceTermsOf(roll);
  const main = mainDiceOf(roll);
  if (main !== first) return `a crit or a fumble is read from the first dice, ${first.text}, and not ${main.text}`;
  if (roll.crit !== null && roll.fumble !== null && reaches(roll, roll.fumble, roll.crit)) {
    return `a natural ${roll.fumble} would be a crit and a fumble`;
  }
  const naturals = rangeOfWorth(first.dice);
  for (const end of rareEndsOf(roll)) {
    const count = countTakenIn(naturals, end);
    if (count >= 1 && count <= naturals.size / 2) continue;
    const meaning = `${end.word} ${end.number} means a natural ${end.number} or ${end.isHighEnd ? "more" : "less"}`;
    const share = `${count} of the numbers from ${naturals.least} to ${naturals.most}`;
    return `${meaning}, which is ${share}. It must be at least one of them, and at most half`;
  }
  return null;
}

/**
 * The widest of the terms that have larger dice than the first, unless it is no wider.
 * @param {ParsedRoll} roll
 */
function mainDiceOf(roll) {
  const [first, ...others] = diceTermsOf(roll);
  let main = first;
  for (const term of others) {
    if (term.dice.sides > first.dice.sides && spanOfTerm(term) > spanOfTerm(main)) main = term;
  }
  return main;
}

/** @param {DiceTerm} term */
function spanOfTerm(term) {
  const { least, most } = rangeOfWorth(term.dice);
  return (most - least) * Math.abs(term.factor);
}

/** @param {ParsedRoll} roll */
function rareEndsOf(roll) {
  /** @type {RareEnd[]} */
  const ends = [];
  if (roll.crit !== null) ends.push({ word: "crit", number: roll.crit, isHighEnd: !roll.isUnder });
  if (roll.fumble !== null) ends.push({ word: "fumble", number: roll.fumble, isHighEnd: roll.isUnder });
  return ends;
}

/**
 * @param {Naturals} naturals
 * @param {RareEnd} end
 */
function countTakenIn(naturals, end) {
  const count = end.isHighEnd ? naturals.most - end.number + 1 : end.number - naturals.least + 1;
  return Math.max(0, Math.min(count, naturals.size));
}

/** @param {ParsedRoll} roll */
function withLikelyCritAndFumble(roll) {
  const main = mainDiceOf(roll);
  const others = roll.terms.filter((term) => term !== main);
  const likely = { ...roll, terms: [main, ...others] };
  for (const end of rareEndsOf(roll)) likely[end.word] = likelyEnd(rangeOfWorth(main.dice), end);
  return likely;
}

/**
 * @param {Naturals} naturals
 * @param {RareEnd} end
 */
function likelyEnd(naturals, end) {
  const half = Math.floor(naturals.size / 2);
  if (half === 0) return null;
  let count = countTakenIn(naturals, end);
  if (count === 0) count = 1;
  if (count > half) count = Math.min(naturals.size - count + 1, half); // It was counted from the wrong end.
  return end.isHighEnd ? naturals.most - count + 1 : naturals.least + count - 1;
}

// Text that tools read in different ways.

/**
 * Whether it is the like of "5d10 >= 8".
 * @param {ParsedRoll} roll
 */
function isSumOrCount(roll) {
  if (roll.isUnder || roll.targets.length > 1 || countDice(roll.terms) < 3) return false;
  const arePlain = roll.terms.every(({ factor, dice }) => factor === 1 && dice?.worth === "sum" && !dice.isFudge);
  return arePlain && diceThatCanShowTarget(roll).length > 0;
}

/** @param {ParsedRoll} roll */
function diceThatCanShowTarget(roll) {
  const [target] = roll.targets;
  const allDice = diceTermsOf(roll).map((term) => term.dice);
  return allDice.filter((dice) => 1 <= target && target <= dice.sides);
}

/** @param {ParsedRoll} roll */
function textOfSum(roll) {
  const zero = { factor: 1, dice: null, number: 0, text: "0" };
  return textOfRoll({ ...roll, terms: [...roll.terms, zero] });
}

/** @param {ParsedRoll} roll */
function textOfCount(roll) {
  const counts = diceThatCanShowTarget(roll).map((dice) => `${dice.count}d${dice.sides}cs>=${roll.targets[0]}`);
  return `${counts.join("+")} >= 1`;
}

/**
 * Rewrites a roll that has >, <, vs or dc between these two parts of its text.
 * @param {string} before
 * @param {string} comparison
 * @param {string} after
 */
function adviceOnComparison(before, comparison, after) {
  const atLeast = rollOrNull(`${before} >= ${after}`);
  const atMost = rollOrNull(`${before} <= ${after}`);
  if (comparison === "dc") return adviceToWrite([["", waysToWrite(atLeast)]]);
  if (comparison === "vs") {
    return adviceToWrite([
      [" to roll high", waysToWrite(atLeast)],
      [" to roll low", waysToWrite(atMost)],
    ]);
  }
  const roll = comparison === ">" ? atLeast : atMost;
  if (roll === null) return "";
  const step = comparison === ">" ? 1 : -1;
  const beyond = { ...roll, targets: roll.targets.map((target) => target + step) };
  return adviceToWrite([
    [` if ${roll.targets[0]} succeeds`, waysToWrite(roll)],
    [` if ${roll.targets[0]} fails`, waysToWrite(rollOrNull(textOfRoll(beyond)))],
  ]);
}

/**
 * @param {number} low
 * @param {number} high
 */
function diceForRange(low, high) {
  const texts = [];
  if (low > 1 && high % low === 0) texts.push(`${low}d${high / low}`);
  const bonus = low === 1 ? "" : asBonus(low - 1);
  texts.push(`d${high - low + 1}${bonus}`);
  return texts.filter((text) => nullIfRefused(() => readAmount(text)) !== null);
}

// Advice, which suggests only texts that are accepted.

/**
 * A sentence to add to a message, or nothing if there is no text to suggest.
 * @param {[string, string[]][]} textsByPurpose
 */
function adviceToWrite(textsByPurpose) {
  const choices = [];
  for (const [purpose, texts] of textsByPurpose) {
    if (texts.length > 0) choices.push(texts.join(" or ") + purpose);
  }
  if (choices.length === 0) return "";
  return ` Write ${choices.join(", or ")}.`;
}

/** @param {ParsedRoll | null} roll */
function waysToWrite(roll) {
  if (roll === null) return [];
  let text = tidySpaces(roll.text);
  if (slipInCritOrFumble(roll) !== null) {
    roll = withLikelyCritAndFumble(roll);
    text = textOfRoll(roll);
  }
  if (isSumOrCount(roll)) return [...ifItParses(textOfSum(roll)), ...ifItParses(textOfCount(roll))];
  return ifItParses(text);
}

/**
 * Rewriting can take a text, or a number in it, past its limit.
 * @param {string} text
 */
function ifItParses(text) {
  return rollOrNull(text) === null ? [] : [text];
}

/** @param {string} text */
function rollOrNull(text) {
  return nullIfRefused(() => parseRoll(text));
}

/**
 * @template T
 * @param {() => T} read
 */
function nullIfRefused(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof LuckError) return null;
    throw error;
  }
}

/** @param {ParsedRoll} roll */
function textOfRoll(roll) {
  let text = "";
  for (const term of diceTermsOf(roll)) {
    text += term.factor < 0 ? "-" : "+";
    text += term.text.replace("df", "dF");
  }
  if (roll.terms.some((term) => term.dice === null)) text += asBonus(sumOfNumbers(roll.terms));
  text += roll.isUnder ? " <= " : " >= ";
  text += roll.targets.join("/");
  for (const { word, number } of rareEndsOf(roll)) text += ` ${word} ${number}`;
  return text.replace(/^\+/, "");
}

/** @param {number} number */
function asBonus(number) {
  return number < 0 ? String(number) : `+${number}`;
}
