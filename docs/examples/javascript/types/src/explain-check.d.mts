/** @import { Check, Step, Tables } from "./types.mjs" */
/** @import { Wording } from "./wording.mjs" */
/**
 * @param {Tables} tables
 * @param {Check} result
 * @param {Wording} words
 * @returns {string[]} A line is "" if there is nothing to tell.
 */
export function checkLines(tables: Tables, result: Check, words: Wording): string[];
/**
 * The same for a player who is not to know their luck.
 * @param {Check} result
 * @param {Wording} words
 */
export function secretCheckLines(result: Check, words: Wording): string[];
import type { Tables } from "./types.mjs";
import type { Check } from "./types.mjs";
import type { Wording } from "./wording.mjs";
