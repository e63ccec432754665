// House rules that arrive at run time (#house-rules).

import { validateAdditions, validateTables } from "./src/consistency.mjs";
import { applyRuleChanges } from "./src/rule-changes.mjs";

/** @typedef {import("./src/types.mjs").Tables} Tables */

/**
 * Returns new tables with the changes applied. Tables that do not hold together are refused, as in Python.
 * @param {Tables} tables
 * @param {object} changes A house-rule document. One that has a `format` replaces all the tables.
 * @returns {Tables}
 */
export function withHouseRules(tables, changes) {
  const changed = applyRuleChanges(tables, changes);
  validateTables(changed);
  const isCompleteSet = "format" in changes && changes.format !== undefined;
  if (!isCompleteSet) validateAdditions(tables, changed);
  return changed;
}
