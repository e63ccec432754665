/**
 * The language, and every message by its key. What the translation leaves out is in English.
 * @param {Catalogue} translation
 * @param {Tables} tables
 */
export function readTranslation(translation: Catalogue, tables: Tables): {
    language: string;
    messages: Map<string, Message>;
};
/** @import { Catalogue, Message, Tables } from "./types.mjs" */
export const PLACEHOLDER: RegExp;
/** The texts of a fortune roll's outcome. */
export const MEANINGS: readonly ["for_roller", "how_much", "how_good"];
import type { Catalogue } from "./types.mjs";
import type { Tables } from "./types.mjs";
import type { Message } from "./types.mjs";
