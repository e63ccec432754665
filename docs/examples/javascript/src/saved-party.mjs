// The document in which a party is saved, in every language (#party).

import { SeededDice, isDigits } from "./dice.mjs";
import { LUCK_KEYS } from "./luck.mjs";
import { PRESETS, nameOfPreset } from "./presets.mjs";
import { applyRuleChanges } from "./rule-changes.mjs";
import { STANDARD } from "./standard.mjs";
import { has, invalidSave, isObject, quote, validateOptions } from "./validation.mjs";

/** @import { Luck, SavedMember, SavedParty, Tables } from "./types.mjs" */

const PARTY_FORMAT = "fortune_luck.party";
const PARTY_VERSION = 1;
const SAVED_PARTY_KEYS = ["format", "version", "rules", "seed", "draws", "members"];
const SAVED_MEMBER_KEYS = ["name", "luck", "companions", "alone"];

/**
 * @param {SavedMember[]} members
 * @param {Tables | null} tables
 * @param {SeededDice | null} dice
 * @returns {SavedParty}
 */
export function writeSavedParty(members, tables, dice) {
  /** @type {SavedParty} */
  const saved = { format: PARTY_FORMAT, version: PARTY_VERSION, members };
  // A whole set is copied by laying it over itself.
  if (tables !== null) saved.rules = nameOfPreset(tables) ?? applyRuleChanges(tables, tables);
  if (dice !== null) saved.seed = String(dice.seed);
  if (dice !== null && dice.draws > 0) saved.draws = dice.draws;
  return saved;
}

/**
 * Takes a saved party apart. The lucks and the companions are left for a Party to validate.
 * @param {SavedParty} saved
 */
export function readSavedParty(saved) {
  const given = validateOptions(saved, SAVED_PARTY_KEYS, "A saved party");
  if (given.format !== PARTY_FORMAT) throw invalidSave(`Its format must be ${PARTY_FORMAT}.`);
  if (given.version !== PARTY_VERSION) throw invalidSave(`Its version must be ${PARTY_VERSION}.`);
  if (!Array.isArray(given.members)) throw invalidSave("Its members must be a list.");

  /** @type {Map<string, Luck>} */
  const lucks = new Map();
  /** @type {Map<string, string[]>} */
  const companionsByName = new Map();
  const loners = [];
  for (const member of given.members) {
    const { name, luck, companions, alone = false } = validateOptions(member, SAVED_MEMBER_KEYS, "A member");
    if (lucks.has(name)) throw invalidSave(`It has two members named ${quote(name)}.`);
    if (!isWholeLuck(luck)) throw invalidSave(`The luck of ${quote(name)} must have just ${LUCK_KEYS.join(", ")}.`);
    if (companions === undefined) throw invalidSave(`The companions of ${quote(name)} are missing.`);
    if (typeof alone !== "boolean") throw invalidSave("alone must be true or false.");
    lucks.set(name, luck);
    companionsByName.set(name, companions);
    if (alone) loners.push(name);
  }
  const { rules = null, seed = null, draws = 0 } = given;
  const tables = readSavedRules(rules);
  const dice = readSavedDice(seed, draws);
  return { lucks, companions: companionsByName, loners, tables, dice };
}

/**
 * A key that is missing is damage, which a default would hide.
 * @param {unknown} luck
 */
function isWholeLuck(luck) {
  if (!isObject(luck) || Object.keys(luck).length !== LUCK_KEYS.length) return false;
  return LUCK_KEYS.every((key) => has(luck, key));
}

/** @param {string | Tables | null} rules */
function readSavedRules(rules) {
  if (rules === null) return null;
  // Only the shape is validated, so that a party that was saved with a misspelt name still opens.
  if (isObject(rules) && rules.format !== undefined) return applyRuleChanges(STANDARD, rules);
  const preset = typeof rules === "string" ? PRESETS[rules] : undefined;
  if (preset === undefined) {
    throw invalidSave(`Its rules must be a whole set, or one of ${Object.keys(PRESETS).join(", ")}.`);
  }
  return preset;
}

/**
 * @param {string | null} seed
 * @param {number} draws
 */
function readSavedDice(seed, draws) {
  if (seed === null && draws !== 0) throw invalidSave("It has draws, but no seed.");
  if (seed === null) return null;
  if (!isDigits(seed)) throw invalidSave("Its seed must be a string of digits.");
  return new SeededDice(seed, draws);
}
