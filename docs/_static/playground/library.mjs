// What _ext/playground.py puts in the page: the JavaScript port, and data from the build.

export const { LuckError, Rulebook, STANDARD, SeededDice, Wording, explain, isSuccess, withHouseRules } =
  globalThis.fortuneLuck;
export const { presetChanges, pages } = globalThis.fortuneLuck.build;

export const standardBook = new Rulebook(STANDARD);
export const wording = new Wording();
export const LEVELS = Object.keys(STANDARD.levels).map(Number);
