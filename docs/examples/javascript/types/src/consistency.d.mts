/** @param {Tables} tables */
export function validateTables(tables: Tables): void;
/**
 * A new tally or stance that no clause names can only be misspelt.
 * @param {Tables} base
 * @param {Tables} changed
 */
export function validateAdditions(base: Tables, changed: Tables): void;
import type { Tables } from "./types.mjs";
