/**
 * Returns new tables with the changes applied. Only their shape is validated.
 * @param {Tables} tables
 * @param {object} changes A house-rule document. One that has a `format` replaces all the tables.
 * @returns {Tables}
 */
export function applyRuleChanges(tables: Tables, changes: object): Tables;
import type { Tables } from "./types.mjs";
