/**
 * The name of the preset that has these tables, if any has.
 * @param {Tables} tables
 */
export function nameOfPreset(tables: Tables): string | undefined;
/**
 * @param {Tables} first
 * @param {Tables} second
 */
export function areSameRules(first: Tables, second: Tables): boolean;
/** @import { Tables } from "./types.mjs" */
/** Smaller shifts, which near the ends of the scale only lead back toward the middle. */
export const TEMPERED: Tables;
/** Tempered, for a game with no GM: every check is rolled. */
export const UNNARRATED: Tables;
/** Luck does nothing, for comparison. */
export const NO_LUCK: Tables;
/** @type {Readonly<Record<string, Tables | undefined>>} It has no prototype, so "constructor" is no preset. */
export const PRESETS: Readonly<Record<string, Tables | undefined>>;
import type { Tables } from "./types.mjs";
