// Which character a command is for, and who may act for them.

/** The character named by id, or the selected token's, or the one spoken as; otherwise null. */
export function chosenCharacter(message, namedId) {
  const id = namedId ?? selectedCharacterId(message) ?? spokenCharacterId(message.playerid);
  if (id === null) return null;
  const character = getObj("character", id);
  if (!character) throw new Error(`No character has the id ${id}.`);
  return character;
}

export function requireControl(playerId, character) {
  if (character === null) throw new Error("Select a character's token first.");
  if (playerIsGM(playerId)) return;
  const controllers = character.get("controlledby").split(",");
  if (controllers.includes(playerId) || controllers.includes("all")) return;
  throw new Error(`You do not control ${character.get("name")}.`);
}

export function requireGm(playerId, action) {
  if (!playerIsGM(playerId)) throw new Error(`Only the GM can ${action}.`);
}

export function characterName(id) {
  return getObj("character", id).get("name");
}

/** A message from another script has no player. */
export function playerName(playerId) {
  return getObj("player", playerId)?.get("_displayname") ?? null;
}

function selectedCharacterId(message) {
  const selected = message.selected ?? [];
  const tokens = selected.filter((object) => object._type === "graphic");
  if (tokens.length === 0) return null;
  if (tokens.length > 1) throw new Error("Select only one token.");
  const id = getObj("graphic", tokens[0]._id).get("represents");
  if (id === "") throw new Error("That token represents no character.");
  return id;
}

function spokenCharacterId(playerId) {
  const speakingAs = getObj("player", playerId)?.get("speakingas") ?? "";
  const [kind, id] = speakingAs.split("|");
  if (kind !== "character") return null;
  return id;
}
