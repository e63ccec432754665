// What the game keeps: the preset, each roller's luck, and the party. A roller is a character or one
// of its tokens. It goes by id, since a player may have several, and names change and repeat.

import { Party } from "../javascript/fortune-luck.mjs";
import { sheetOf } from "./characters.mjs";
import { rollerIdOf } from "./rollers.mjs";
import { BOOKS } from "./rules.mjs";
import { ownState } from "./state.mjs";

export function loadPreset() {
  return ownState().preset ?? "standard";
}

export function savePreset(name) {
  ownState().preset = name;
}

export function loadBook() {
  const book = BOOKS.get(loadPreset());
  if (book === undefined) throw new Error("The chosen rules are gone. The GM must choose others.");
  return book;
}

/** A token begins with its character's luck. */
export function loadLuck(id) {
  const { lucks } = ownState();
  const saved = lucks[id] ?? lucks[sheetOf(id).id];
  if (saved === undefined) return loadBook().luck();
  return loadBook().luck(saved);
}

/** Replaces the luck whole. A merge would keep a tally that went back to 0. */
export function saveLuck(id, luck) {
  ownState().lucks[id] = luck;
  ownState().latestRollerIds[sheetOf(id).id] = id;
}

/** A check ends the free choice of doubles, unless it offers the choice again. */
export function saveCheck(id, result) {
  saveLuck(id, result.luck);
  ownState().doublesFixed[id] = !result.events.includes("doubles_choice");
}

export function isDoublesFixed(id) {
  const { doublesFixed } = ownState();
  return doublesFixed[id] ?? doublesFixed[sheetOf(id).id] ?? false;
}

export function forgetToken(token) {
  delete ownState().lucks[token.id];
  delete ownState().doublesFixed[token.id];
}

/** The party's ids in the order that they joined, without any since deleted. */
export function loadMembers() {
  return ownState().party.filter((id) => sheetOf(id));
}

export function saveMembers(ids) {
  ownState().party = ids;
}

/** A token that has not joined takes its character's place in the party. */
export function loadMembersWith(id) {
  const members = loadMembers();
  if (members.includes(id)) return members;
  return members.map((member) => (member === sheetOf(id).id ? id : member));
}

/** The others feel whichever token took a character's place last, since that is where its luck has moved. */
function holderOfPlace(memberId) {
  const latestId = ownState().latestRollerIds[memberId];
  if (latestId === undefined || sheetOf(latestId)?.id !== memberId) return memberId;
  // A token that has joined has a place of its own.
  if (ownState().party.includes(latestId)) return memberId;
  return rollerIdOf(latestId);
}

/** The party that a roller rolls in. Whoever has not joined is a party of one. */
export function loadPartyOf(id) {
  let members = loadMembersWith(id);
  if (!members.includes(id)) members = [id];
  const holders = members.map((member) => (member === id ? id : holderOfPlace(member)));
  const lucks = new Map(holders.map((holder) => [holder, loadLuck(holder)]));
  return new Party(loadBook(), lucks);
}
