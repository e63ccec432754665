// The rules and the language of this table. House rules and a translation go here.

import { FAIR, NO_LUCK, Rulebook, STANDARD, TEMPERED, UNNARRATED, Wording } from "../javascript/fortune-luck.mjs";

// The presets that the GM chooses from. Add a line for a house rule.
export const BOOKS = new Map([
  ["standard", new Rulebook(STANDARD)],
  ["tempered", new Rulebook(TEMPERED)],
  ["unnarrated", new Rulebook(UNNARRATED)],
  ["fair", new Rulebook(FAIR)],
  ["no_luck", new Rulebook(NO_LUCK)],
]);

export const wording = new Wording();
