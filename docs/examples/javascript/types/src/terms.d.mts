/**
 * @param {Terms} terms
 * @returns {Required<Terms>}
 */
export function validateTerms(terms: Terms): Required<Terms>;
/**
 * The terms that matter before any die falls.
 * @param {PreviewTerms} terms
 * @param {string} subject What takes them.
 */
export function validatePreviewTerms(terms: PreviewTerms, subject: string): {
    influencedBy: number[];
    charm: number;
};
/** @param {number[]} levels */
export function validateInfluences(levels: number[]): void;
/** @import { GameThrow, PreviewTerms, Terms } from "./types.mjs" */
export const PREVIEW_TERM_NAMES: string[];
export const PLAY_TERM_NAMES: string[];
export const TERM_NAMES: string[];
export const DEFAULT_DIFFICULTY: 6;
import type { Terms } from "./types.mjs";
import type { PreviewTerms } from "./types.mjs";
