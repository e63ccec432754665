// The luck scale's levels, the grades of a check, and the bands of numbers that lead to them (#grades).

import { invalidRules, isInteger } from "./validation.mjs";

/** @import { Band, Effect, Grade } from "./types.mjs" */

export const LOWEST_LEVEL = 1;
export const HIGHEST_LEVEL = 15;

/** From worst to best. */
export const GRADES = /** @type {const} */ ([
  "catastrophic_failure",
  "exceptional_failure",
  "special_failure",
  "failure",
  "success",
  "special_success",
  "exceptional_success",
  "miraculous_success",
]);

/** @param {unknown} level */
export function isLevelNumber(level) {
  return isInteger(level, LOWEST_LEVEL, HIGHEST_LEVEL);
}

/** @param {any} value */
export function isGrade(value) {
  return GRADES.includes(value);
}

/** @param {Grade} grade */
export function isSuccess(grade) {
  return isBetter(grade, "failure");
}

/**
 * @param {Grade} grade
 * @param {Grade} other
 */
export function isBetter(grade, other) {
  return GRADES.indexOf(grade) > GRADES.indexOf(other);
}

/**
 * Clamps a grade to an effect's `at_most` and `at_least`.
 * @param {Grade} grade
 * @param {Effect} effect
 * @returns {Grade}
 */
export function limitGrade(grade, effect) {
  let limited = grade;
  if (effect.at_most && isBetter(limited, effect.at_most)) limited = effect.at_most;
  if (effect.at_least && isBetter(effect.at_least, limited)) limited = effect.at_least;
  return limited;
}

/**
 * @param {Band} band A null end is open.
 * @param {number} number
 */
export function bandContains(band, number) {
  if (band.low !== null && number < band.low) return false;
  if (band.high !== null && number > band.high) return false;
  return true;
}

/**
 * The key of the band that contains a number.
 * @param {Record<string, Band>} bands
 * @param {number} number
 */
export function findBand(bands, number) {
  for (const [key, band] of Object.entries(bands)) {
    if (bandContains(band, number)) return key;
  }
  throw invalidRules(`No entry of the tables covers ${number}.`);
}
