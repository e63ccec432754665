// What a roller is called. A token may hide who it is, so its nameplate comes before the sheet.

import { ownerIds, players, sheetOf } from "./characters.mjs";
import { OPEN_TABLE } from "./rules.mjs";

/** The name that any player may be told, or null if there is none. */
export function publicName(id, selected = []) {
  const nameplate = nameplateOf(id, selected);
  if (nameplate !== null) return nameplate;
  if (OPEN_TABLE || ownerIds(id).length > 0) return sheetOf(id).get("name");
  return null;
}

/** A name for the GM and the character's own players. */
export function characterName(id, selected = []) {
  const tokenName = getObj("graphic", id)?.get("name");
  return publicName(id, selected) || tokenName || sheetOf(id).get("name");
}

function nameplateOf(id, selected) {
  const sheetId = sheetOf(id).id;
  const tokens = [...selected, ...findObjs({ _type: "graphic", represents: sheetId })];
  const shown = tokens.filter((token) => token.get("represents") === sheetId && showsName(token));
  const names = shown.map((token) => token.get("name"));
  const isShownOn = (name, pageId) =>
    shown.some((token) => token.get("name") === name && token.get("_pageid") === pageId);
  const pageIds = playersPageIds();
  // A player's disguise holds while the party is split.
  if (ownerIds(id).length > 0) return names.find((name) => pageIds.some((pageId) => isShownOn(name, pageId))) || null;
  // A hidden goblin does not roll in the name of a visible one.
  const own = shown.filter((token) => id === sheetId || id === token.id);
  const ownNames = own.map((token) => token.get("name"));
  // Every player reads the chat, so the GM's character must show the name to them all.
  return ownNames.find((name) => pageIds.every((pageId) => isShownOn(name, pageId))) || null;
}

function showsName(token) {
  return token.get("layer") === "objects" && token.get("showname") && token.get("showplayers_name");
}

function playersPageIds() {
  const ribbonPageId = Campaign().get("playerpageid");
  // This is false while nobody has a page of their own.
  const ownPageIds = Campaign().get("playerspecificpages") || {};
  const present = players().filter((player) => player.get("_online"));
  if (present.length === 0) return [ribbonPageId];
  return present.map((player) => ownPageIds[player.id] ?? ribbonPageId);
}
