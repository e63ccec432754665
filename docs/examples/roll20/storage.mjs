// What the game keeps: each character's luck, and the party. Both go by character id, since a
// player may have several characters, and names change and repeat.

import { Party } from "../javascript/fortune-luck.mjs";
import { book } from "./rules.mjs";

/** Every script in a game shares `state`, so this one keeps to a single key. */
function ownState() {
  if (!state.FortuneLuck) state.FortuneLuck = { lucks: {}, party: [] };
  return state.FortuneLuck;
}

export function loadLuck(id) {
  return book.luck(ownState().lucks[id]);
}

/** Replaces the luck whole. A merge would keep a tally that went back to 0. */
export function saveLuck(id, luck) {
  ownState().lucks[id] = luck;
}

/** The party's ids in the order that they joined, without any since deleted. */
export function loadMembers() {
  return ownState().party.filter((id) => getObj("character", id));
}

export function saveMembers(ids) {
  ownState().party = ids;
}

/** The party that a character rolls in. Whoever has not joined is a party of one. */
export function loadPartyOf(id) {
  let members = loadMembers();
  if (!members.includes(id)) members = [id];
  const lucks = new Map(members.map((member) => [member, loadLuck(member)]));
  return new Party(book, lucks);
}
