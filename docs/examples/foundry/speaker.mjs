// What an actor is called. A token may hide who it is, so its name comes before the actor's.
// In each function, `selected` is the one of the actor's tokens that acts, if that is known.

import { isOpenTable } from "./storage.mjs";
import { isInView, playersViews } from "./views.mjs";

/** @import { View } from "./views.mjs" */

/** @param {Actor | null} actor */
export function selectedTokenOf(actor) {
  if (actor === null) return null;
  const controlled = canvas.tokens?.controlled ?? [];
  const token = controlled.find((each) => each.actor?.uuid === actor.uuid);
  return token?.document ?? null;
}

/**
 * @param {Actor | null} actor
 * @param {TokenDocument | null} selected
 */
export function speakerFor(actor, selected) {
  const alias = nameOf(actor, selected);
  // Given no actor, getSpeaker would pick whichever token is selected.
  // Given one of the GM's, a game system would show its portrait beside the message.
  if (actor === null || isGmSecret(actor)) return { alias };
  return ChatMessage.getSpeaker({ actor, token: tokenOf(actor, selected), alias });
}

/**
 * The name that any player may be told, or null if there is none.
 * @param {Actor | null} actor
 * @param {TokenDocument | null} [selected]
 */
export function publicName(actor, selected = null) {
  if (actor === null) return game.user.name;
  if (isGmSecret(actor)) return nameplateOf(actor, selected);
  return tokenOf(actor, selected)?.name || actor.name;
}

/**
 * A name for the GM and the actor's owners.
 * @param {Actor | null} actor
 * @param {TokenDocument | null} [selected]
 */
export function nameOf(actor, selected = null) {
  return publicName(actor, selected) ?? actor?.token?.name ?? actor?.name ?? "";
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
 * @param {TokenDocument | null} selected
 */
function tokenOf(actor, selected) {
  if (actor.token) return actor.token;
  if (selected && !selected.hidden) return selected;
  const tokens = actor.getActiveTokens(true).map((token) => token.document);
  return tokens.find((token) => !token.hidden);
}

/**
 * Every player reads the chat, so the name must be on show wherever one of them is looking.
 * @param {Actor} actor
 * @param {TokenDocument | null} selected
 */
function nameplateOf(actor, selected) {
  const views = playersViews();
  const named = actor.getDependentTokens({ linked: true }).filter(showsName);
  const shown = named.filter((token) => views.some((view) => isInView(token, view)));
  // A hidden token does not roll in the name of a visible one.
  const candidates = selected ? shown.filter((token) => token.uuid === selected.uuid) : shown;
  const names = candidates.map((token) => token.name);
  /** @type {(name: string, view: View) => boolean} */
  const isShownIn = (name, view) => shown.some((token) => token.name === name && isInView(token, view));
  return names.find((name) => views.every((view) => isShownIn(name, view))) || null;
}

/** @param {TokenDocument} token */
function showsName(token) {
  if (token.hidden || token.disposition === CONST.TOKEN_DISPOSITIONS.SECRET) return false;
  const { HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
  return token.displayName === HOVER || token.displayName === ALWAYS;
}
