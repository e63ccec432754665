// The terms of a check, validated and with their defaults.

import { invalidRequest } from "./errors.mjs";
import { GRADES, HIGHEST_LEVEL, LOWEST_LEVEL, isGrade, isOnScale } from "./scale.mjs";
import { isInteger, isListOf, readOptions } from "./values.mjs";

/** @import { GameThrow, Grade, Terms } from "./types.mjs" */

/**
 * @typedef {object} FullTerms
 * @property {number} difficulty
 * @property {number} modifier
 * @property {number[]} influencedBy
 * @property {(value: number, difficulty: number) => Grade} grader
 * @property {GameThrow[] | null} gameThrows
 */

export const TERM_NAMES = ["difficulty", "modifier", "influencedBy", "grader", "gameThrows"];
export const DEFAULT_DIFFICULTY = 6;

/**
 * @param {Terms} terms
 * @param {FullTerms["grader"]} defaultGrader
 * @returns {FullTerms}
 */
export function readTerms(terms, defaultGrader) {
  const given = readOptions(terms, TERM_NAMES, "A check");
  const { difficulty = DEFAULT_DIFFICULTY, modifier = 0, influencedBy = [], gameThrows = null } = given;
  const grader = given.grader ?? defaultGrader;
  if (!isInteger(difficulty)) throw invalidRequest("The difficulty must be a whole number.");
  if (!isInteger(modifier)) throw invalidRequest("The modifier must be a whole number.");
  if (typeof grader !== "function") throw invalidRequest("The grader must be a function.");
  validateInfluences(influencedBy);
  if (gameThrows !== null) {
    if ("difficulty" in given || "modifier" in given || given.grader) {
      throw invalidRequest("gameThrows cannot be used with a difficulty, a modifier or a grader.");
    }
    validateGameThrows(gameThrows);
  }
  return { difficulty, modifier, influencedBy, grader, gameThrows };
}

/** @param {number[]} levels */
export function validateInfluences(levels) {
  if (!isListOf(levels, isOnScale)) {
    throw invalidRequest(`influencedBy must be a list of levels from ${LOWEST_LEVEL} to ${HIGHEST_LEVEL}.`);
  }
}

/** @param {GameThrow[]} gameThrows */
function validateGameThrows(gameThrows) {
  if (!Array.isArray(gameThrows)) throw invalidRequest("gameThrows must be a list of { faces, grade }.");
  for (const gameThrow of gameThrows) {
    const { faces, grade } = readOptions(gameThrow, ["faces", "grade"], "A game throw");
    if (!isListOf(faces, isInteger) || faces.length === 0) {
      throw invalidRequest("A game throw's faces must be a list of one or more whole numbers.");
    }
    if (!isGrade(grade)) throw invalidRequest(`A game throw's grade must be one of ${GRADES.join(", ")}.`);
  }
}
