// The terms of a check, validated and with their defaults.

import { GRADES, HIGHEST_LEVEL, LOWEST_LEVEL, isGrade, isLevelNumber } from "./scale.mjs";
import { parseNewRoll } from "./slips.mjs";
import { invalidRequest, isInteger, isListOf, validateInteger, validateOptions } from "./validation.mjs";

/** @import { GameThrow, PreviewTerms, Terms } from "./types.mjs" */

export const PREVIEW_TERM_NAMES = ["influencedBy", "charm"];
export const PLAY_TERM_NAMES = ["difficulty", "modifier", "grader", "roll", ...PREVIEW_TERM_NAMES];
export const TERM_NAMES = [...PLAY_TERM_NAMES, "gameThrows"];
export const DEFAULT_DIFFICULTY = 6;

/**
 * @param {Terms} terms
 * @returns {Required<Terms>}
 */
export function validateTerms(terms) {
  const given = validateOptions(terms, TERM_NAMES, "A check");
  const { difficulty = DEFAULT_DIFFICULTY, modifier = 0, influencedBy = [], charm = 0 } = given;
  const { grader = null, roll = null, gameThrows = null } = given;
  validateInteger(difficulty, "The difficulty");
  validateInteger(modifier, "The modifier");
  validateInfluences(influencedBy);
  validateInteger(charm, "The charm");
  if (grader !== null && typeof grader !== "function") throw invalidRequest("The grader must be a function.");

  const gradesLuckDice = "difficulty" in given || "modifier" in given || grader !== null;
  if (gradesLuckDice && (roll !== null || gameThrows !== null)) {
    throw invalidRequest("A roll or gameThrows cannot be used with a difficulty, a modifier or a grader.");
  }
  if (roll !== null) {
    parseNewRoll(roll);
    if (!Array.isArray(gameThrows ?? [])) throw invalidRequest("With a roll, gameThrows must list each throw's faces.");
  } else if (gameThrows !== null) {
    validateGameThrows(/** @type {GameThrow[]} */ (gameThrows));
  }
  return { difficulty, modifier, influencedBy, charm, grader, roll, gameThrows };
}

/**
 * The terms that matter before any die falls.
 * @param {PreviewTerms} terms
 * @param {string} subject What takes them.
 */
export function validatePreviewTerms(terms, subject) {
  const given = validateOptions(terms, PREVIEW_TERM_NAMES, subject);
  const { influencedBy, charm } = validateTerms(given);
  return { influencedBy, charm };
}

/** @param {number[]} levels */
export function validateInfluences(levels) {
  if (!isListOf(levels, isLevelNumber)) {
    throw invalidRequest(`influencedBy must be a list of levels from ${LOWEST_LEVEL} to ${HIGHEST_LEVEL}.`);
  }
}

/** @param {GameThrow[]} gameThrows */
function validateGameThrows(gameThrows) {
  if (!Array.isArray(gameThrows)) throw invalidRequest("gameThrows must be a list of { faces, grade }.");
  for (const gameThrow of gameThrows) {
    const { faces, grade, score = null } = validateOptions(gameThrow, ["faces", "grade", "score"], "A game throw");
    if (!isListOf(faces, isInteger) || faces.length === 0) {
      throw invalidRequest("A game throw's faces must be a list of one or more whole numbers.");
    }
    if (!isGrade(grade)) throw invalidRequest(`A game throw's grade must be one of ${GRADES.join(", ")}.`);
    if (score !== null && !Number.isFinite(score)) throw invalidRequest("A game throw's score must be a number.");
  }
  const scored = gameThrows.filter((gameThrow) => (gameThrow.score ?? null) !== null);
  if (scored.length > 0 && scored.length < gameThrows.length) {
    throw invalidRequest("Give a score to every game throw, or to none.");
  }
}
