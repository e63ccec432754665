// The rules and the language of this table. House rules and a translation go here.

import { Rulebook, STANDARD, Wording } from "../javascript/fortune-luck.mjs";

export const book = new Rulebook(STANDARD);
export const wording = new Wording();
