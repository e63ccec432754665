// Amounts, such as damage, which follow the die that a check kept and change no luck (#amount).

import { countGameThrows } from "./game-roll.mjs";
import { isLevelNumber } from "./scale.mjs";
import { parseNewAmount } from "./slips.mjs";
import { tidySpaces } from "./tokens.mjs";
import { addUpThrow } from "./total.mjs";
import { LuckError, invalidFaces, invalidRequest, isObject, validateOptions } from "./validation.mjs";

/** @import { Term } from "./notation.mjs" */
/** @import { Amount, AmountTerms, Tables } from "./types.mjs" */

export const AMOUNT_TERM_NAMES = ["after", "lowerIsBetter"];

/**
 * Validates an amount. Returns its terms, the number of throws, and whether the lowest total counts.
 * @param {Tables} tables
 * @param {string} text
 * @param {AmountTerms} amountTerms
 * @returns {{terms: Term[], count: number, lowest: boolean}}
 */
export function planAmount(tables, text, amountTerms) {
  const { after = null, lowerIsBetter = false } = validateOptions(amountTerms, AMOUNT_TERM_NAMES, "An amount");
  if (typeof lowerIsBetter !== "boolean") throw invalidRequest("lowerIsBetter must be true or false.");
  if (after !== null && !hasKeptAndLevel(after)) throw invalidRequest("after must be the result of a check.");
  const terms = parseNewAmount(text);
  if (after === null || after.kept === null || after.kept === "middle") return { terms, count: 1, lowest: false };

  const count = countGameThrows(tables.levels[after.played_level], after.kept);
  const takesTheBest = after.kept === "high";
  return { terms, count, lowest: takesTheBest ? lowerIsBetter : !lowerIsBetter };
}

/**
 * @param {Tables} tables
 * @param {string} text
 * @param {number[][]} throws
 * @param {AmountTerms} amountTerms
 * @returns {Amount}
 */
export function resolveAmount(tables, text, throws, amountTerms) {
  const { terms, count, lowest } = planAmount(tables, text, amountTerms);
  if (!Array.isArray(throws)) throw invalidFaces("The throws must be a list of lists of faces.");
  const sums = Array.from(throws.slice(0, count), (thrown) => addUpThrow(terms, thrown));
  if (sums.length < count) {
    throw new LuckError("more_throws_needed", `This amount needs ${count} of its throws, but got ${sums.length}.`);
  }
  let counted = sums[0];
  for (const sum of sums) {
    if (!lowest && sum.total > counted.total) counted = sum;
    if (lowest && sum.total < counted.total) counted = sum;
  }
  const tidyText = tidySpaces(text);
  return { text: tidyText, total: counted.total, faces: counted.faces, throws: sums.map((sum) => sum.faces), lowest };
}

/** @param {unknown} check */
export function hasKeptAndLevel(check) {
  if (!isObject(check)) return false;
  return [null, "low", "middle", "high"].includes(check.kept) && isLevelNumber(check.played_level);
}
