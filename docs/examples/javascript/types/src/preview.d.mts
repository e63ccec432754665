/** @import { Luck, Preview, Tables } from "./types.mjs" */
/**
 * @param {Tables} tables
 * @param {Luck} luck
 * @param {number[]} influencedBy
 * @param {number} charm
 * @returns {Preview}
 */
export function previewCheck(tables: Tables, luck: Luck, influencedBy: number[], charm: number): Preview;
import type { Tables } from "./types.mjs";
import type { Luck } from "./types.mjs";
import type { Preview } from "./types.mjs";
