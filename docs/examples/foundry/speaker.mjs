// Who speaks for an actor. A token may hide who it is, so its name comes before the actor's.

/** @param {Actor | null} actor */
export function speakerFor(actor) {
  // Given no actor, getSpeaker would pick whichever token is selected.
  if (actor === null) return { alias: game.user.name };
  return ChatMessage.getSpeaker({ actor, token: tokenOf(actor), alias: nameOf(actor) });
}

/** @param {Actor | null} actor */
export function nameOf(actor) {
  if (actor === null) return game.user.name;
  return tokenOf(actor)?.name || actor.name;
}

/**
 * An unlinked actor's own token, or else the selected one, or else any in the scene that is not hidden.
 * @param {Actor} actor
 */
function tokenOf(actor) {
  if (actor.token) return actor.token;
  const tokens = actor.getActiveTokens(true);
  const token = tokens.find((each) => each.controlled) ?? tokens.find((each) => !each.document.hidden);
  return token?.document;
}
