// What an actor is called. A token may hide who it is, so its name comes before the actor's.

import { isOpenTable } from "./storage.mjs";

/** @param {Actor | null} actor */
export function speakerFor(actor) {
  // Given no actor, getSpeaker would pick whichever token is selected.
  // Given one of the GM's, a game system would show its portrait beside the message.
  if (actor === null || isGmSecret(actor)) return { alias: nameOf(actor) };
  return ChatMessage.getSpeaker({ actor, token: tokenOf(actor), alias: nameOf(actor) });
}

/**
 * The name that any player may be told, or null if there is none.
 * @param {Actor | null} actor
 */
export function publicName(actor) {
  if (actor === null) return game.user.name;
  if (isGmSecret(actor)) return nameplateOf(actor);
  return tokenOf(actor)?.name || actor.name;
}

/**
 * A name for the GM and the actor's owners.
 * @param {Actor | null} actor
 */
export function nameOf(actor) {
  return publicName(actor) ?? actor?.token?.name ?? actor?.name ?? "";
}

/**
 * Whether the players are to know no more of an actor than its token shows.
 * @param {Actor} actor
 */
export function isGmSecret(actor) {
  return !actor.hasPlayerOwner && !isOpenTable();
}

/**
 * An unlinked actor's own token, or else one in the scene that is not hidden.
 * @param {Actor} actor
 */
function tokenOf(actor) {
  if (actor.token) return actor.token;
  const tokens = actor.getActiveTokens(true).map((token) => token.document);
  return selectedFirst(tokens).find((token) => !token.hidden);
}

/**
 * Every player reads the chat, so the name must be on show in each scene that one of them views.
 * @param {Actor} actor
 */
function nameplateOf(actor) {
  const tokens = actor.getDependentTokens({ linked: true });
  const shown = selectedFirst(tokens).filter(showsName);
  const names = shown.map((token) => token.name);
  /** @type {(name: string, sceneId?: string | null) => boolean} */
  const isShownIn = (name, sceneId) => shown.some((token) => token.name === name && token.parent?.id === sceneId);
  return names.find((name) => playersSceneIds().every((sceneId) => isShownIn(name, sceneId))) || null;
}

/** @param {TokenDocument} token */
function showsName(token) {
  if (token.hidden || token.disposition === CONST.TOKEN_DISPOSITIONS.SECRET) return false;
  const { HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
  return token.displayName === HOVER || token.displayName === ALWAYS;
}

function playersSceneIds() {
  const activeId = game.scenes.active?.id;
  const players = game.users.filter((user) => user.active && !user.isGM);
  if (players.length === 0) return [activeId];
  return players.map((player) => player.viewedScene ?? activeId);
}

/** @param {TokenDocument[]} tokens */
function selectedFirst(tokens) {
  const selected = tokens.filter((token) => token.object?.controlled);
  return [...selected, ...tokens];
}
