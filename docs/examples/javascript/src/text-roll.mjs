// A game's own roll, written as text: the grade of one throw (#text-roll).

import { reaches } from "./notation.mjs";
import { parseNewRoll } from "./slips.mjs";
import { addUpThrow, poolOfTerms } from "./total.mjs";

/** @import { ParsedRoll } from "./notation.mjs" */
/** @import { Grade, TextThrow } from "./types.mjs" */

/** @type {Grade[]} By the number of targets that the total reaches. */
const GRADE_BY_TARGETS = ["failure", "success", "special_success", "exceptional_success"];

/** A roll such as "d20+5 >= 17 crit 20 fumble 1", or "12.5%". A check takes the text itself. */
export class TextRoll {
  /**
   * @param {string} text
   * @param {ParsedRoll} [parsed] For the port's own use: the text as it was read already.
   */
  constructor(text, parsed = parseNewRoll(text)) {
    /** @private */
    this.parsed = parsed;
    /** @readonly The sides of each die; 3 for a dF. */
    this.pool = poolOfTerms(this.parsed.terms);
    /** @readonly */
    this.targets = this.parsed.targets;
    /** @readonly Whether low totals are good. */
    this.isUnder = this.parsed.isUnder;
    /** @readonly Whether it is a chance, whose dice mean nothing to a player and are never shown. */
    this.isChance = this.parsed.chance !== null;
  }

  /**
   * What one throw comes to, without luck.
   * @param {number[]} thrown One face for each of `pool`. A dF shows -1, 0 or 1.
   * @returns {TextThrow}
   */
  read(thrown) {
    const roll = this.parsed;
    const sum = addUpThrow(roll.terms, thrown);
    const { faces, total } = sum;
    const naturalRoll = /** @type {number} */ (sum.naturalRoll); // A roll always has dice.
    const score = roll.isUnder ? 0 - total : total; // A bare minus would turn 0 into a negative zero.
    const numbers = { faces, total, natural_roll: naturalRoll, score };

    if (roll.crit !== null && reaches(roll, naturalRoll, roll.crit)) {
      return { ...numbers, grade: "exceptional_success", decided_by: "crit" };
    }
    if (roll.fumble !== null && reaches(roll, roll.fumble, naturalRoll)) {
      return { ...numbers, grade: "exceptional_failure", decided_by: "fumble" };
    }
    const reached = roll.targets.filter((target) => reaches(roll, total, target));
    return { ...numbers, grade: GRADE_BY_TARGETS[reached.length], decided_by: "total" };
  }
}
