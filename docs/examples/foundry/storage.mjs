// What the world keeps: each actor's luck in a flag, and the party in a setting.

import { Party } from "../javascript/fortune-luck.mjs";
import { book } from "./rules.mjs";

/** @import { Luck } from "../javascript/fortune-luck.mjs" */

export const MODULE_ID = "fortune-luck";

export function registerPartySetting() {
  game.settings.register(MODULE_ID, "party", { scope: "world", config: false, type: Array, default: [] });
}

/** @param {Actor} actor */
export function loadLuck(actor) {
  const saved = actor.getFlag(MODULE_ID, "luck") ?? "{}";
  return book.luck(JSON.parse(saved));
}

/**
 * @param {Actor} actor
 * @param {Luck} luck
 */
export async function saveLuck(actor, luck) {
  // setFlag merges objects, which would keep a tally that went back to 0. Text is replaced whole.
  await actor.setFlag(MODULE_ID, "luck", JSON.stringify(luck));
}

/** The party's actors in the order that they joined, without any since deleted. */
export function loadMembers() {
  const members = [];
  for (const uuid of game.settings.get(MODULE_ID, "party")) {
    const found = foundry.utils.fromUuidSync(/** @type {`Actor.${string}`} */ (uuid));
    if (found instanceof Actor) members.push(found);
  }
  return members;
}

/** @param {Actor[]} members */
export async function saveMembers(members) {
  const uuids = members.map((member) => member.uuid);
  await game.settings.set(MODULE_ID, "party", uuids);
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
  return new Party(book, lucks);
}

/** @param {string[]} uuids Of members of the party. */
export function namesOf(uuids) {
  const named = loadMembers().filter((member) => uuids.includes(member.uuid));
  return named.map((member) => member.name);
}
