// A chance, such as 12.5%: a roll of one number below a billion (#chance).

import { invalidRequest, quote } from "./validation.mjs";

/** @import { ParsedRoll, Term } from "./notation.mjs" */
/** @import { Token } from "./tokens.mjs" */

const BILLION = 1000000000;
// Of a percentage, which make it a whole number of billionths.
const CHANCE_DECIMALS = 7;
const PERCENTAGE = /* @__PURE__ */ new RegExp(`^([0-9]+|[0-9]*\\.[0-9]{1,${CHANCE_DECIMALS}})$`);

/** @param {Token[]} tokens */
export function looksLikeChance(tokens) {
  const words = tokens.map((token) => token.word);
  return words[words.length - 1] === "%" && !words.includes("d");
}

/**
 * Reads a text that looks like a chance, as a roll for a number below it.
 * @param {string} text
 * @param {Token[]} tokens
 * @returns {ParsedRoll}
 */
export function readChance(text, tokens) {
  const chance = readBillionths(text, tokens);
  // Each die is one digit in base 1000. The last term takes 1 off each face.
  const lessOneEach = { factor: -1, dice: null, number: 1001001, text: "1001001" };
  const terms = [digitTerm(1000000), digitTerm(1000), digitTerm(1), lessOneEach];
  return { terms, isUnder: true, targets: [chance - 1], crit: null, fumble: null, chance, text };
}

/**
 * A chance in its plainest form.
 * @param {number} billionths
 */
export function chanceText(billionths) {
  const digits = String(billionths).padStart(CHANCE_DECIMALS + 1, "0");
  const whole = digits.slice(0, -CHANCE_DECIMALS);
  const decimals = digits.slice(-CHANCE_DECIMALS).replace(/0+$/, "");
  return decimals === "" ? `${whole}%` : `${whole}.${decimals}%`;
}

/**
 * @param {string} text
 * @param {Token[]} tokens
 */
function readBillionths(text, tokens) {
  let number = "";
  for (const [place, token] of tokens.slice(0, -1).entries()) {
    const isAfterSpace = place > 0 && token.start > tokens[place - 1].end;
    number += isAfterSpace ? ` ${token.word}` : token.word;
  }
  if (PERCENTAGE.test(number)) {
    // The point is moved in the text, since multiplying a fraction would round.
    const [whole, decimals = ""] = number.split(".");
    const billionths = Number(whole + decimals.padEnd(CHANCE_DECIMALS, "0"));
    if (billionths <= BILLION) return billionths;
  }
  throw invalidRequest(
    `A chance is written like 12.5%, from 0% to 100%, with a point and up to ${CHANCE_DECIMALS} decimals, ` +
      `not ${quote(text)}.`,
  );
}

/**
 * @param {number} factor
 * @returns {Term}
 */
function digitTerm(factor) {
  return {
    factor,
    dice: { count: 1, sides: 1000, isFudge: false, worth: "sum", operand: 1 },
    number: 1,
    text: `d1000*${factor}`,
  };
}
