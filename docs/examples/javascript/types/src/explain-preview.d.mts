/**
 * @param {Tables} tables
 * @param {Preview} ahead
 * @param {boolean} secret
 * @param {Wording} words
 */
export function previewLines(tables: Tables, ahead: Preview, secret: boolean, words: Wording): string[];
import type { Tables } from "./types.mjs";
import type { Preview } from "./types.mjs";
import type { Wording } from "./wording.mjs";
