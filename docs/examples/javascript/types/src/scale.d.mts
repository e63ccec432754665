/** @param {unknown} level */
export function isLevelNumber(level: unknown): boolean;
/** @param {any} value */
export function isGrade(value: any): boolean;
/** @param {Grade} grade */
export function isSuccess(grade: Grade): boolean;
/**
 * @param {Grade} grade
 * @param {Grade} other
 */
export function isBetter(grade: Grade, other: Grade): boolean;
/**
 * Clamps a grade to an effect's `at_most` and `at_least`.
 * @param {Grade} grade
 * @param {Effect} effect
 * @returns {Grade}
 */
export function limitGrade(grade: Grade, effect: Effect): Grade;
/**
 * @param {Band} band A null end is open.
 * @param {number} number
 */
export function bandContains(band: Band, number: number): boolean;
/**
 * The key of the band that contains a number.
 * @param {Record<string, Band>} bands
 * @param {number} number
 */
export function findBand(bands: Record<string, Band>, number: number): string;
/** @import { Band, Effect, Grade } from "./types.mjs" */
export const LOWEST_LEVEL: 1;
export const HIGHEST_LEVEL: 15;
/** From worst to best. */
export const GRADES: readonly ["catastrophic_failure", "exceptional_failure", "special_failure", "failure", "success", "special_success", "exceptional_success", "miraculous_success"];
import type { Grade } from "./types.mjs";
import type { Effect } from "./types.mjs";
import type { Band } from "./types.mjs";
