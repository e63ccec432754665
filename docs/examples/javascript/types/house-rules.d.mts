/** @typedef {import("./src/types.mjs").Tables} Tables */
/**
 * Returns new tables with the changes applied. Tables that do not hold together are refused, as in Python.
 * @param {Tables} tables
 * @param {object} changes A house-rule document. One that has a `format` replaces all the tables.
 * @returns {Tables}
 */
export function withHouseRules(tables: Tables, changes: object): Tables;
export type Tables = import("./src/types.mjs").Tables;
