// Fortune rolls, which have nothing to do with the luck scale (#fortune).

import { validateFaces } from "./dice.mjs";
import { findBand } from "./scale.mjs";
import { invalidRequest, validateInteger, validateOptions } from "./validation.mjs";

/** @import { FortuneRoll, FortuneTables, FortuneTerms } from "./types.mjs" */

const MAX_FORTUNE_DICE = 100;

/**
 * Validates the terms. Returns the dice to throw, whether the lowest face counts, and the entity.
 * @param {FortuneTables} tables
 * @param {FortuneTerms} terms
 * @returns {{pool: number[], lowest: boolean, entity: string | null}}
 */
export function planFortuneRoll(tables, terms) {
  const given = validateOptions(terms, ["stat", "position", "entity"], "A fortune roll");
  const { position = 0, entity = null } = given;
  const stat = given.stat ?? tables.no_stat_dice;
  validateInteger(stat, "The stat");
  validateInteger(position, "The position");
  if (position !== 0 && !tables.modifiers.position?.applies) {
    throw invalidRequest("These rules do not let position change a fortune roll.");
  }
  if (entity !== null && !Object.keys(tables.entities).includes(entity)) {
    throw invalidRequest(`The entity must be one of ${Object.keys(tables.entities).join(", ")}.`);
  }
  const count = stat + position;
  if (count > MAX_FORTUNE_DICE) {
    throw invalidRequest(`A fortune roll can have at most ${MAX_FORTUNE_DICE} dice, not ${count}.`);
  }
  if (count < 1) return { pool: Array(tables.empty_pool_dice).fill(tables.sides), lowest: true, entity };
  return { pool: Array(count).fill(tables.sides), lowest: false, entity };
}

/**
 * @param {FortuneTables} tables
 * @param {number[]} thrown
 * @param {FortuneTerms} terms
 * @returns {FortuneRoll}
 */
export function resolveFortuneRoll(tables, thrown, terms) {
  const { pool, lowest, entity } = planFortuneRoll(tables, terms);
  const faces = validateFaces(thrown, pool, {}); // No fortune die shows a zero.
  const face = lowest ? Math.min(...faces) : Math.max(...faces);
  const outcome = findBand(tables.outcomes, face);
  const thrownBy = entity === null ? null : tables.entities[entity].thrown_by;
  return { faces, face, lowest, outcome, entity, thrown_by: thrownBy };
}
