// What _ext/playground.py puts in the page: the JavaScript port, and the addresses of other pages.

export const { LuckError, PRESETS, Rulebook, STANDARD, SeededDice, TextRoll, Wording } = globalThis.fortuneLuck;
export const { explain, facesOfDrawn, isSuccess, parseRoll, pages } = globalThis.fortuneLuck;

export const standardBook = new Rulebook(STANDARD);
export const wording = new Wording();
export const LEVELS = Object.keys(STANDARD.levels).map(Number);
