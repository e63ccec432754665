// Which character a command is for, and who may act for them.

export function selectedTokens(message) {
  const selected = message.selected ?? [];
  const graphics = selected.filter((object) => object._type === "graphic");
  return graphics.map((graphic) => getObj("graphic", graphic._id));
}

export function isOneCharacter(tokens) {
  return tokens.length === 1 && tokens[0].get("represents") !== "";
}

/** The character named by id, or the selected token's, or the one spoken as; otherwise null. */
export function chosenCharacter(namedId, tokens, playerId) {
  const id = namedId ?? selectedCharacterId(tokens) ?? spokenCharacterId(playerId);
  if (id === null) return null;
  const character = getObj("character", id);
  if (!character) throw new Error(`No character has the id ${id}.`);
  return character;
}

/** The character that has this id, or that the token with this id represents. */
export function sheetOf(id) {
  const token = getObj("graphic", id);
  return getObj("character", token ? token.get("represents") : id);
}

export function requireControl({ playerId, character }) {
  if (character === null) throw new Error("Select a character's token first.");
  if (playerIsGM(playerId)) return;
  const controllers = character.get("controlledby").split(",");
  if (controllers.includes(playerId) || controllers.includes("all")) return;
  throw new Error("You do not control that character.");
}

export function requireGm(playerId, action) {
  if (!playerIsGM(playerId)) throw new Error(`Only the GM can ${action}.`);
}

/** Everyone but the GMs. */
export function players() {
  return findObjs({ _type: "player" }).filter((player) => !playerIsGM(player.id));
}

/** The players who control a character or its token. */
export function ownerIds(id) {
  const controllers = sheetOf(id).get("controlledby").split(",");
  const playerIds = players().map((player) => player.id);
  if (controllers.includes("all")) return playerIds;
  return playerIds.filter((playerId) => controllers.includes(playerId));
}

/** A message from another script has no player. */
export function playerName(playerId) {
  return getObj("player", playerId)?.get("_displayname") ?? null;
}

function selectedCharacterId(tokens) {
  if (tokens.length === 0) return null;
  if (tokens.length > 1) throw new Error("Select only one token.");
  const id = tokens[0].get("represents");
  if (id === "") throw new Error("That token represents no character.");
  return id;
}

function spokenCharacterId(playerId) {
  const speakingAs = getObj("player", playerId)?.get("speakingas") ?? "";
  const [kind, id] = speakingAs.split("|");
  if (kind !== "character") return null;
  return id;
}
