// Whose luck a token has: its sheet's, or its own. It never depends on which other tokens there are.

import { ownerIds, sheetOf } from "./characters.mjs";
import { ownState } from "./state.mjs";

/** Given the id of a token or a character, the id under which its luck is kept. */
export function rollerIdOf(id) {
  if (ownState().splitTokenIds.includes(id)) return id;
  if (isSheetsToken(id)) return sheetOf(id).id;
  return id;
}

/** A token can be linked, or its character given to a player, after it has got luck or joined the party. */
export function handOverToSheets() {
  const stored = ownState();
  for (const tokenId of sheetsTokensWithLuck()) handOverLuck(tokenId);
  // Version 2.0.0 could give one character several lucks. They cannot be merged, so those tokens keep theirs.
  if (!stored.splitTokenIds) stored.splitTokenIds = sheetsTokensWithLuck();
  const memberIds = stored.party.map(rollerIdOf);
  stored.party = [...new Set(memberIds)];
}

/** Whether this is a token of one named character, and not one of many such as a goblin. */
function isSheetsToken(id) {
  const token = getObj("graphic", id);
  if (!token || !sheetOf(id)) return false;
  if (ownerIds(id).length > 0) return true;
  // The other bars say nothing: a goblin's is often linked to its sheet's armour.
  return Boolean(token.get("bar1_link"));
}

function sheetsTokensWithLuck() {
  return Object.keys(ownState().lucks).filter(isSheetsToken);
}

/** A sheet's own luck is never overwritten. */
function handOverLuck(tokenId) {
  const { lucks, doublesFixed } = ownState();
  const sheetId = sheetOf(tokenId).id;
  if (sheetId in lucks) return;
  lucks[sheetId] = lucks[tokenId];
  doublesFixed[sheetId] = doublesFixed[tokenId] ?? false;
  delete lucks[tokenId];
  delete doublesFixed[tokenId];
}
