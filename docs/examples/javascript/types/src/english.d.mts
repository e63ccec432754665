/** @type {import("./types.mjs").Catalogue} */
export const ENGLISH: import("./types.mjs").Catalogue;
