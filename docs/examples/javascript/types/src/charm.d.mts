/** @import { Tables } from "./types.mjs" */
/**
 * A charm never leads into a level that has an escape, nor out of one.
 * @param {Tables} tables
 * @param {number} level
 * @param {number} charm
 */
export function findPlayedLevel(tables: Tables, level: number, charm: number): number;
import type { Tables } from "./types.mjs";
