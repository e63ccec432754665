// The settings of a game. Each has one name, in the form and in the address.

import { PRESETS, Rulebook, STANDARD } from "./library.mjs";
import { parseChoice, parseInteger, parseLevel, parsePool, parseSeed, parseSwitch } from "./typed.mjs";
import { parseVisitorRoll } from "./visitor-roll.mjs";

const SETTINGS = {
  seed: { initial: "", parse: parseSeed },
  level: { initial: "8", parse: parseLevel },
  roll: { initial: "", parse: parseVisitorRoll },
  rules: { initial: "standard", parse: (text, name) => parseChoice(text, name, Object.keys(PRESETS)) },
  pool: { initial: "3d10", parse: parsePool },
  difficulty: { initial: "6", parse: parseInteger },
  modifier: { initial: "0", parse: parseInteger },
  doubles: { initial: "0", parse: parseSwitch },
  sequences: { initial: "1", parse: parseSwitch },
  any_die: { initial: "0", parse: parseSwitch },
  restart_tallies: { initial: "0", parse: parseSwitch },
  reverse_sequences: { initial: "0", parse: parseSwitch },
};

export const INITIAL_TEXTS = Object.fromEntries(
  Object.entries(SETTINGS).map(([name, setting]) => [name, setting.initial]),
);

export function isSetting(name) {
  return Object.hasOwn(SETTINGS, name);
}

/** The one spelling of a setting that its field and the address hold. Refuses a bad one. */
export function tidySetting(name, text) {
  const value = SETTINGS[name].parse(text, name);
  if (name === "seed") return text;
  if (name === "roll") return text.trim();
  if (name === "pool") return text.trim().toLowerCase().replace(/[\s+]+/g, "+");
  if (typeof value === "boolean") return value ? "1" : "0";
  return String(value);
}

export function parseSettings(texts) {
  const entries = Object.entries(texts).map(([name, text]) => [name, SETTINGS[name].parse(text, name)]);
  return Object.fromEntries(entries);
}

export function hasDoubles(tables) {
  return Object.keys(tables.patterns).some((pattern) => pattern.startsWith("double:"));
}

/** Whether any level has a clause for a 6 or a 7. */
export function hasFaceClauses(tables) {
  return Object.values(tables.levels).some((level) => level.on_face);
}

export function rulebookFor(settings) {
  const options = Object.keys(STANDARD.options).map((name) => [name, settings[name]]);
  return new Rulebook(PRESETS[settings.rules], Object.fromEntries(options));
}
