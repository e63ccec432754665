/**
 * Validates the terms. Returns the dice to throw, whether the lowest face counts, and the entity.
 * @param {FortuneTables} tables
 * @param {FortuneTerms} terms
 * @returns {{pool: number[], lowest: boolean, entity: string | null}}
 */
export function planFortuneRoll(tables: FortuneTables, terms: FortuneTerms): {
    pool: number[];
    lowest: boolean;
    entity: string | null;
};
/**
 * @param {FortuneTables} tables
 * @param {number[]} thrown
 * @param {FortuneTerms} terms
 * @returns {FortuneRoll}
 */
export function resolveFortuneRoll(tables: FortuneTables, thrown: number[], terms: FortuneTerms): FortuneRoll;
import type { FortuneTables } from "./types.mjs";
import type { FortuneTerms } from "./types.mjs";
import type { FortuneRoll } from "./types.mjs";
