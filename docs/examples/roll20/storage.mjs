// What the game keeps: the preset, each roller's luck, and the party. A roller is a character or one
// of its tokens. It goes by id, since a player may have several, and names change and repeat.

import { Party } from "../javascript/fortune-luck.mjs";
import { ownerIds, sheetOf } from "./characters.mjs";
import { BOOKS } from "./rules.mjs";

/** Every script in a game shares `state`, so this one keeps to a single key. */
function ownState() {
  if (!state.FortuneLuck) state.FortuneLuck = { lucks: {}, party: [] };
  // The state of version 1 lacks this.
  if (!state.FortuneLuck.doublesFixed) state.FortuneLuck.doublesFixed = {};
  return state.FortuneLuck;
}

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

/** The token's id if it has luck of its own, and otherwise the character's. */
export function rollerIdOf(character, tokens) {
  const token = tokens.find((each) => each.get("represents") === character.id);
  if (token === undefined) return character.id;
  // The last goblin standing keeps its luck.
  const { lucks, party } = ownState();
  if (token.id in lucks || party.includes(token.id)) return token.id;
  const wanted = { _type: "graphic", represents: character.id };
  // A player's character has a token on each page that it has visited, and is still one person.
  if (ownerIds(character.id).length > 0) wanted._pageid = token.get("_pageid");
  return findObjs(wanted).length > 1 ? token.id : character.id;
}

/** A token begins with its character's luck. */
export function loadLuck(id) {
  const { lucks } = ownState();
  return loadBook().luck(lucks[id] ?? lucks[sheetOf(id).id]);
}

/** Replaces the luck whole. A merge would keep a tally that went back to 0. */
export function saveLuck(id, luck) {
  ownState().lucks[id] = luck;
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

/** The party that a roller rolls in. Whoever has not joined is a party of one. */
export function loadPartyOf(id) {
  let members = loadMembersWith(id);
  if (!members.includes(id)) members = [id];
  const lucks = new Map(members.map((member) => [member, loadLuck(member)]));
  return new Party(loadBook(), lucks);
}
