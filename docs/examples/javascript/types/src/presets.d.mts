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
/** @import { PresetChanges, Tables } from "./types.mjs" */
/** @type {Readonly<Record<"standard" | keyof PresetChanges, Tables> & Record<string, Tables | undefined>>} */
export const PRESETS: Readonly<Record<"standard" | keyof PresetChanges, Tables> & Record<string, Tables | undefined>>;
/** Smaller shifts, which near the ends of the scale only lead back toward the middle. */
export const TEMPERED: Tables;
/** Tempered, for a game with no GM: every check is rolled. */
export const UNNARRATED: Tables;
/** For a game whose odds are balanced: luck is felt, but a roll keeps its own odds. */
export const FAIR: Tables;
/** Luck does nothing, for comparison. */
export const NO_LUCK: Tables;
import type { Tables } from "./types.mjs";
import type { PresetChanges } from "./types.mjs";
