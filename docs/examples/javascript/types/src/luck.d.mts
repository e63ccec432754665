/** @param {unknown} level */
export function isOnScale(level: unknown): boolean;
/**
 * A whole, valid luck from any of its keys. It shares nothing with `saved`.
 * @param {Tables} tables
 * @param {Partial<Luck>} saved
 * @returns {Luck}
 */
export function readLuck(tables: Tables, saved: Partial<Luck>): Luck;
/** @import { Luck, Tables } from "./types.mjs" */
export const LOWEST_LEVEL: 1;
export const HIGHEST_LEVEL: 15;
import type { Tables } from "./types.mjs";
import type { Luck } from "./types.mjs";
