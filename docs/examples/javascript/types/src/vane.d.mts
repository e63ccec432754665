/** @import { Luck, Tables, VaneReading } from "./types.mjs" */
/**
 * #vane-dice
 * @param {Tables} tables
 * @param {Luck} luck
 * @param {number} face
 * @returns {number[]}
 */
export function pickVanePool(tables: Tables, luck: Luck, face: number): number[];
/**
 * @param {Tables} tables
 * @param {Luck} luck
 * @param {number[][]} throws
 * @param {number[]} pool
 * @returns {VaneReading}
 */
export function resolveVane(tables: Tables, luck: Luck, throws: number[][], pool: number[]): VaneReading;
import type { Tables } from "./types.mjs";
import type { Luck } from "./types.mjs";
import type { VaneReading } from "./types.mjs";
