// What the world keeps: each actor's luck in a flag, and the party and the GM's choices in settings.

import { Party } from "../javascript/fortune-luck.mjs";
import { BOOKS } from "./rules.mjs";

/** @import { Check, Luck } from "../javascript/fortune-luck.mjs" */

export const MODULE_ID = "fortune-luck";

export function registerSettings() {
  game.settings.register(MODULE_ID, "party", { scope: "world", config: false, type: Array, default: [] });
  game.settings.register(MODULE_ID, "preset", {
    name: "Rules",
    hint: "Standard is the rules as written. Tempered suits a long campaign. Fair keeps your game's own odds.",
    scope: "world",
    config: true,
    type: String,
    choices: Object.fromEntries([...BOOKS.keys()].map((name) => [name, name])),
    default: "standard",
  });
  game.settings.register(MODULE_ID, "openTable", {
    name: "Open table",
    hint: "Tell every player each character's luck, and name hidden characters.",
    scope: "world",
    config: true,
    type: Boolean,
    default: false,
  });
}

export function loadPreset() {
  return game.settings.get(MODULE_ID, "preset");
}

export function loadBook() {
  const book = BOOKS.get(loadPreset());
  if (book === undefined) throw new Error("The chosen rules are gone. The GM must choose others.");
  return book;
}

export function isOpenTable() {
  return game.settings.get(MODULE_ID, "openTable");
}

/**
 * @param {Actor} actor
 * @param {Partial<Luck>} [changes] Applied before the luck is validated, so that they can repair it.
 */
export function loadLuck(actor, changes = {}) {
  const saved = actor.getFlag(MODULE_ID, "luck") ?? "{}";
  return loadBook().luck({ ...JSON.parse(saved), ...changes });
}

/**
 * @param {Actor} actor
 * @param {Luck} luck
 */
export async function saveLuck(actor, luck) {
  // setFlag merges objects, which would keep a tally that went back to 0. Text is replaced whole.
  await actor.setFlag(MODULE_ID, "luck", JSON.stringify(luck));
}

/**
 * A check ends the free choice of doubles, unless it offers the choice again.
 * @param {Actor} actor
 * @param {Check} result
 */
export async function saveCheck(actor, result) {
  const luck = JSON.stringify(result.luck);
  const doublesFixed = !result.events.includes("doubles_choice");
  await actor.update({ flags: { [MODULE_ID]: { luck, doublesFixed } } });
}

/** @param {Actor} actor */
export function isDoublesFixed(actor) {
  return actor.getFlag(MODULE_ID, "doublesFixed") ?? false;
}

/** @param {string} uuid */
export function findActor(uuid) {
  const found = foundry.utils.fromUuidSync(/** @type {`Actor.${string}`} */ (uuid));
  return found instanceof Actor ? found : null;
}

/** The party's UUIDs, in the order that they joined. */
export function loadUuids() {
  return game.settings.get(MODULE_ID, "party");
}

/** @param {string[]} uuids */
export async function saveUuids(uuids) {
  await game.settings.set(MODULE_ID, "party", uuids);
}

/** The party's actors, without any that are deleted or cannot be read. */
export function loadMembers() {
  return loadUuids().map(findMember).filter((member) => member !== null);
}

/**
 * One broken member must not stop the checks of the others.
 * @param {string} uuid
 */
function findMember(uuid) {
  try {
    const found = findActor(uuid);
    if (found !== null) loadLuck(found);
    return found;
  } catch (error) {
    // The member may be hidden, and the error may quote their luck.
    if (game.user.isGM) console.warn(`${MODULE_ID} | ${uuid} is left out of the party.`, error);
    return null;
  }
}

/**
 * The party that an actor rolls in. Whoever has not joined is a party of one.
 * Its keys are UUIDs: names repeat, and the unlinked tokens of an actor share its id.
 * @param {Actor} actor
 */
export function loadPartyOf(actor) {
  let members = loadMembers();
  const hasJoined = members.some((member) => member.uuid === actor.uuid);
  if (!hasJoined) members = [actor];
  const lucks = new Map(members.map((member) => [member.uuid, loadLuck(member)]));
  return new Party(loadBook(), lucks);
}
