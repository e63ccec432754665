/**
 * New tables with the changes made. Their types are checked, but not whether they hold together.
 * @param {Tables} tables
 * @param {object} changes A house-rule document. One that has a `format` replaces the tables whole.
 * @returns {Tables}
 */
export function withHouseRules(tables: Tables, changes: object): Tables;
export type Tables = import("./src/types.mjs").Tables;
