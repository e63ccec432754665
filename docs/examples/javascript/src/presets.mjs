// The sets of rules that come with the library, and the names by which a save knows them (#party).

import { PRESET_CHANGES } from "./preset-changes.mjs";
import { applyRuleChanges } from "./rule-changes.mjs";
import { STANDARD } from "./standard.mjs";
import { has, isObject } from "./validation.mjs";

/** @import { PresetChanges, Tables } from "./types.mjs" */

/** @type {Readonly<Record<"standard" | keyof PresetChanges, Tables> & Record<string, Tables | undefined>>} */
export const PRESETS = /* @__PURE__ */ buildPresets();

/** Smaller shifts, which near the ends of the scale only lead back toward the middle. */
export const TEMPERED = PRESETS.tempered;
/** Tempered, for a game with no GM: every check is rolled. */
export const UNNARRATED = PRESETS.unnarrated;
/** For a game whose odds are balanced: luck is felt, but a roll keeps its own odds. */
export const FAIR = PRESETS.fair;
/** Luck does nothing, for comparison. */
export const NO_LUCK = PRESETS.no_luck;

function buildPresets() {
  // It has no prototype, so "constructor" is no preset.
  const presets = Object.create(null);
  presets.standard = STANDARD;
  for (const [name, changes] of Object.entries(PRESET_CHANGES)) {
    presets[name] = applyRuleChanges(STANDARD, changes);
  }
  return presets;
}

/**
 * The name of the preset that has these tables, if any has.
 * @param {Tables} tables
 */
export function nameOfPreset(tables) {
  return Object.keys(PRESETS).find((name) => isSameJson(PRESETS[name], tables));
}

/**
 * @param {Tables} first
 * @param {Tables} second
 */
export function areSameRules(first, second) {
  // Laying a whole set over itself fills in what it leaves to a default.
  return isSameJson(applyRuleChanges(first, first), applyRuleChanges(second, second));
}

/**
 * The order of an object's keys does not matter.
 * @param {unknown} first
 * @param {unknown} second
 * @returns {boolean}
 */
function isSameJson(first, second) {
  if (Array.isArray(first) && Array.isArray(second)) {
    return first.length === second.length && first.every((item, index) => isSameJson(item, second[index]));
  }
  if (!isObject(first) || !isObject(second)) return first === second;
  const keys = Object.keys(first);
  if (keys.length !== Object.keys(second).length) return false;
  return keys.every((key) => has(second, key) && isSameJson(first[key], second[key]));
}
