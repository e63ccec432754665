// What a character is called. A token may hide who it is, so its nameplate comes before the sheet.

import { ownerIds, players } from "./characters.mjs";
import { OPEN_TABLE } from "./rules.mjs";

/** The name that any player may be told, or null if there is none. */
export function publicName(id, selected = []) {
  const nameplate = nameplateOf(id, selected);
  if (nameplate !== null) return nameplate;
  if (OPEN_TABLE || ownerIds(id).length > 0) return sheetName(id);
  return null;
}

/** A name for the GM and the character's own players. */
export function characterName(id, selected = []) {
  return publicName(id, selected) ?? sheetName(id);
}

function sheetName(id) {
  return getObj("character", id).get("name");
}

function nameplateOf(id, selected) {
  const tokens = [...selected, ...findObjs({ _type: "graphic", represents: id })];
  const shown = tokens.filter((token) => token.get("represents") === id && showsName(token));
  const names = shown.map((token) => token.get("name"));
  const isShownOn = (name, pageId) =>
    shown.some((token) => token.get("name") === name && token.get("_pageid") === pageId);
  const pageIds = playersPageIds();
  // A player's disguise holds while the party is split.
  if (ownerIds(id).length > 0) return names.find((name) => pageIds.some((pageId) => isShownOn(name, pageId))) || null;
  // Every player reads the chat, so the GM's character must show the name to them all.
  return names.find((name) => pageIds.every((pageId) => isShownOn(name, pageId))) || null;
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
