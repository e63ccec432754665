// Plain text, posted to the chat log.

import { withMode } from "./roll-mode.mjs";
import { speakerFor } from "./speaker.mjs";

const WORD_JOINER = "\u2060";
// The starts of [[1d6]], @UUID[...] and the // of a web address.
const ENRICHED_SYNTAX = /[[@/]/g;

/**
 * @param {string} text
 * @param {{actor: Actor | null, token: TokenDocument | null, rolls: Roll[], mode: string}} details
 */
export async function postRoll(text, { actor, token, rolls, mode }) {
  const message = { content: asHtml(text), speaker: speakerFor(actor, token), rolls };
  await ChatMessage.create(withMode(message, mode));
}

/**
 * The GM owns every actor. No Roll is attached, since Foundry tells everyone of a whisper that has one.
 * @param {string} text
 * @param {Actor} actor
 * @param {TokenDocument | null} token
 */
export async function whisperToOwners(text, actor, token) {
  const owners = game.users.filter((user) => actor.testUserPermission(user, "OWNER"));
  const whisper = owners.map((user) => user.id);
  await ChatMessage.create({ content: asHtml(text), speaker: speakerFor(actor, token), whisper });
}

/** @param {string} text */
export async function whisperToGms(text) {
  const gms = game.users.filter((user) => user.isGM);
  const whisper = gms.map((user) => user.id);
  await ChatMessage.create({ content: asHtml(text), whisper });
}

/** @param {string} text */
export async function whisperToSelf(text) {
  await ChatMessage.create({ content: asHtml(text), whisper: [game.user.id] });
}

/** @param {string} text */
function asHtml(text) {
  // Foundry looks for rolls and links after it has decoded entities, so escaping cannot stop them.
  // An invisible character inside the syntax does.
  const inert = text.replace(ENRICHED_SYNTAX, (character) => character + WORD_JOINER);
  const lines = inert.split("\n");
  // Content that has no element is replaced by the Roll's own display.
  return lines.map((line) => `<p>${foundry.utils.escapeHTML(line)}</p>`).join("");
}
