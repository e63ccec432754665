/**
 * Validates a luck, and returns a deep copy with defaults for the missing keys.
 * @param {Tables} tables
 * @param {Partial<Luck> & {version?: number}} saved
 * @returns {Luck}
 */
export function validateLuck(tables: Tables, saved: Partial<Luck> & {
    version?: number;
}): Luck;
export const LUCK_KEYS: string[];
import type { Tables } from "./types.mjs";
import type { Luck } from "./types.mjs";
