// What a roller is called. A token may hide who it is, so its nameplate comes before the sheet.

import { ownerIds, players, sheetOf } from "./characters.mjs";
import { OPEN_TABLE } from "./rules.mjs";

/** The name that any player may be told, or null if there is none. `selected` is the token that acts, if any. */
export function publicName(id, selected = null) {
  const isPlayers = ownerIds(id).length > 0;
  const nameplate = isPlayers ? disguiseOf(id, selected) : nameplateOf(id, selected);
  if (nameplate !== null) return nameplate;
  if (OPEN_TABLE || isPlayers) return sheetOf(id).get("name");
  return null;
}

/** A name for the GM and the character's own players. */
export function characterName(id, selected = null) {
  const tokenName = getObj("graphic", id)?.get("name");
  return publicName(id, selected) || tokenName || sheetOf(id).get("name");
}

/** A player's disguise holds while the party is split, so one page that shows it is enough. */
function disguiseOf(id, selected) {
  const shown = shownTokens(id);
  const token = shown.find((each) => each.id === selected?.id) ?? shown[0];
  return token?.get("name") || null;
}

/** Every player reads the chat, so the GM's character must show the name to them all. */
function nameplateOf(id, selected) {
  const shown = shownTokens(id);
  // A hidden goblin does not roll in the name of a visible one.
  const ownToken = selected ?? getObj("graphic", id);
  const candidates = ownToken ? shown.filter((token) => token.id === ownToken.id) : shown;
  const names = candidates.map((token) => token.get("name"));
  const isShownOn = (name, pageId) =>
    shown.some((token) => token.get("name") === name && token.get("_pageid") === pageId);
  return names.find((name) => playersPageIds().every((pageId) => isShownOn(name, pageId))) || null;
}

/** The tokens of a roller's sheet whose name some player can see. */
function shownTokens(id) {
  const tokens = findObjs({ _type: "graphic", represents: sheetOf(id).id });
  const pageIds = playersPageIds();
  return tokens.filter((token) => showsName(token) && pageIds.includes(token.get("_pageid")));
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
