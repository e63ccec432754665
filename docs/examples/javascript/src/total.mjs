// The dice of a roll or an amount that was read from text, and what a throw of them comes to (#text-roll).

import { sortNumbers } from "./dice.mjs";
import { invalidFaces, isInteger } from "./validation.mjs";

/** @import { Term, TermDice } from "./notation.mjs" */

/**
 * The sides of each die, in the order written.
 * @param {Term[]} terms
 */
export function poolOfTerms(terms) {
  return eachDie(terms).map((die) => die.sides);
}

/**
 * The faces that drawn dice show: a dF is drawn as a d3, less 2.
 * @param {Term[]} terms
 * @param {number[]} drawn
 */
export function facesOfDrawn(terms, drawn) {
  return eachDie(terms).map((die, index) => (die.isFudge ? drawn[index] - 2 : drawn[index]));
}

/**
 * Validates one throw, and adds it up.
 * @param {Term[]} terms
 * @param {number[]} thrown
 * @returns {{faces: number[], total: number, naturalRoll: number | null}}
 */
export function addUpThrow(terms, thrown) {
  const faces = validateTermFaces(terms, thrown);
  const unread = [...faces];
  let total = 0;
  let naturalRoll = null;
  for (const { factor, dice, number } of terms) {
    if (dice === null) {
      total += factor * number;
      continue;
    }
    const ownFaces = unread.splice(0, dice.count);
    const worth = worthOfDice(dice, ownFaces);
    total += factor * worth;
    if (naturalRoll === null) naturalRoll = worth;
  }
  return { faces, total, naturalRoll };
}

/**
 * @param {Term[]} terms
 * @returns {TermDice[]}
 */
function eachDie(terms) {
  return terms.flatMap(({ dice }) => (dice === null ? [] : Array(dice.count).fill(dice)));
}

/**
 * @param {Term[]} terms
 * @param {number[]} thrown
 */
function validateTermFaces(terms, thrown) {
  const dice = eachDie(terms);
  if (!Array.isArray(thrown) || thrown.length !== dice.length) {
    throw invalidFaces(`A throw must be a list of length ${dice.length}, with one face for each die.`);
  }
  return dice.map(({ sides, isFudge }, index) => {
    const face = thrown[index];
    if (face === 0 && (sides === 10 || sides === 100)) return sides;
    const [lowest, highest] = isFudge ? [-1, 1] : [1, sides];
    if (!isInteger(face, lowest, highest)) {
      throw invalidFaces(`Die ${index + 1} of the throw must show a face from ${lowest} to ${highest}.`);
    }
    return face;
  });
}

/**
 * The least and the most that dice are worth, and how many whole numbers that takes in.
 * @param {TermDice} dice
 */
export function rangeOfWorth(dice) {
  const [lowest, highest] = dice.isFudge ? [-1, 1] : [1, dice.sides];
  const least = worthOfDice(dice, Array(dice.count).fill(lowest));
  const most = worthOfDice(dice, Array(dice.count).fill(highest));
  return { least, most, size: most - least + 1 };
}

/**
 * @param {TermDice} dice
 * @param {number[]} faces
 */
function worthOfDice({ worth, operand }, faces) {
  if (worth === "successes") return faces.filter((face) => face >= operand).length;
  if (worth === "highest") return sumOfFaces(sortNumbers(faces).slice(-operand));
  if (worth === "lowest") return sumOfFaces(sortNumbers(faces).slice(0, operand));
  return sumOfFaces(faces);
}

/** @param {number[]} faces */
function sumOfFaces(faces) {
  return faces.reduce((sum, face) => sum + face, 0);
}
