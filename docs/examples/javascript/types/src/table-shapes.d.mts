/** @type {import("./rule-changes.mjs").Shape} */
export const TABLES_SHAPE: import("./rule-changes.mjs").Shape;
