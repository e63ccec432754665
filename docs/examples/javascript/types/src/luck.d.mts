/**
 * A whole, valid luck from any of its keys. It shares nothing with `saved`.
 * @param {Tables} tables
 * @param {Partial<Luck>} saved
 * @returns {Luck}
 */
export function validateLuck(tables: Tables, saved: Partial<Luck>): Luck;
import type { Tables } from "./types.mjs";
import type { Luck } from "./types.mjs";
