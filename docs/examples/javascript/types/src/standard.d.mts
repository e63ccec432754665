/** @type {import("./types.mjs").Tables} */
export const STANDARD: import("./types.mjs").Tables;
