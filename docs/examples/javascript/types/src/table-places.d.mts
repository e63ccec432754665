/** @import { Shape } from "./rule-changes.mjs" */
/** @import { Tables } from "./types.mjs" */
/** @typedef {{shape: Shape, value: any, path: string}} Place */
/**
 * Keys are listed too. What is null or left out is not.
 * @param {Tables} tables
 */
export function placesIn(tables: Tables): Place[];
export type Place = {
    shape: Shape;
    value: any;
    path: string;
};
import type { Tables } from "./types.mjs";
import type { Shape } from "./rule-changes.mjs";
