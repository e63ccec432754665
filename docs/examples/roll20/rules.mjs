// The rules and the language of this table. House rules and a translation go here.

import { Rulebook, STANDARD, Wording } from "../javascript/fortune-luck.mjs";

// Make this true to tell every player each character's luck, and to name hidden characters.
export const OPEN_TABLE = false;

export const book = new Rulebook(STANDARD);
export const wording = new Wording();
