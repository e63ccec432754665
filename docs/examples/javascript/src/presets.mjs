// The sets of rules that come with the library, and the names by which a save knows them (#party).

import { PRESET_CHANGES } from "./preset-changes.mjs";
import { applyRuleChanges } from "./rule-changes.mjs";
import { STANDARD } from "./standard.mjs";
import { has, isObject } from "./validation.mjs";

/** @import { Tables } from "./types.mjs" */

/** Smaller shifts, which near the ends of the scale only lead back toward the middle. */
export const TEMPERED = /* @__PURE__ */ applyRuleChanges(STANDARD, PRESET_CHANGES.tempered);
/** Tempered, for a game with no GM: every check is rolled. */
export const UNNARRATED = /* @__PURE__ */ applyRuleChanges(STANDARD, PRESET_CHANGES.unnarrated);
/** Luck does nothing, for comparison. */
export const NO_LUCK = /* @__PURE__ */ applyRuleChanges(STANDARD, PRESET_CHANGES.no_luck);

/** @type {Readonly<Record<string, Tables | undefined>>} It has no prototype, so "constructor" is no preset. */
export const PRESETS = Object.assign(Object.create(null), {
  standard: STANDARD,
  tempered: TEMPERED,
  unnarrated: UNNARRATED,
  no_luck: NO_LUCK,
});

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
