// Who is told what. Unless the table is open, an actor's luck is for its owners and the GM.
// The luck of a secret check is for no player, at any table.

import { explain } from "../javascript/fortune-luck.mjs";
import { postRoll, whisperToOwners, whisperToSelf } from "./chat.mjs";
import { isPrivate, isSelf } from "./roll-mode.mjs";
import { wording } from "./rules.mjs";
import { notify } from "./socket.mjs";
import { nameOf, publicName } from "./speaker.mjs";
import { isOpenTable, loadBook } from "./storage.mjs";

/** @import { Check, FortuneRoll } from "../javascript/fortune-luck.mjs" */

/** @typedef {{token: TokenDocument | null, rolls: Roll[], mode: string}} RollDetails */

/**
 * @param {Check} result
 * @param {RollDetails & {actor: Actor, touched: Actor[], secret: boolean}} details
 */
export async function tellCheck(result, { actor, token, touched, rolls, mode, secret }) {
  const roller = nameOf(actor, token);
  const story = actor.hasPlayerOwner ? playersStory(result, roller, touched) : wholeStory(result, roller, touched);
  if (publicName(actor, token) === null) return whisperToOwners(story, actor, token);
  // A private roll is read only by the GM and whoever made it.
  const needsNoWhisper = isOpenTable() || isPrivate(mode);
  if (needsNoWhisper && !secret) return postRoll(story, { actor, token, rolls, mode });
  const outcome = explain(loadBook(), result, { secret: true, wording, roller, touched: publicNames(touched) });
  await postRoll(outcome, { actor, token, rolls, mode });
  if (!secret) return whisperToOwners(story, actor, token);
  if (game.user.isGM) return whisperToSelf(wholeStory(result, roller, touched));
  // A self roll is not for the GM at all.
  if (!isSelf(mode)) haveGmWhisper(result, { actor, roller, touched });
}

/**
 * @param {FortuneRoll} result
 * @param {RollDetails & {actor: Actor | null}} details
 */
export async function tellFortune(result, { actor, token, rolls, mode }) {
  const text = explain(loadBook(), result, { wording, roller: nameOf(actor, token) });
  if (actor !== null && publicName(actor, token) === null) return whisperToOwners(text, actor, token);
  return postRoll(text, { actor, token, rolls, mode });
}

/**
 * The GM is told too, and takes any karma.
 * @param {{doubles: boolean, karma: boolean}} choice
 * @param {{actor: Actor, token: TokenDocument | null}} details
 */
export async function tellDoubles({ doubles, karma }, { actor, token }) {
  const choice = doubles ? "Doubles count." : "Doubles do not count.";
  const cost = karma ? " The change costs karma." : "";
  await whisperToOwners(`${nameOf(actor, token)}: ${choice}${cost}`, actor, token);
}

/**
 * A check as its own player may see it. The step for a companion's pull holds that companion's level.
 * @param {Check} result
 */
export function forOwnPlayer(result) {
  if (isOpenTable()) return result;
  const steps = result.steps.filter((step) => step.ruling !== "companions");
  return { ...result, steps };
}

/**
 * A check in words for the GM alone.
 * @param {Check} result
 * @param {string} roller
 * @param {Actor[]} touched
 */
export function wholeStory(result, roller, touched) {
  const names = touched.map((actor) => nameOf(actor));
  return explain(loadBook(), result, { wording, roller, touched: names });
}

/**
 * @param {Check} result
 * @param {string} roller
 * @param {Actor[]} touched
 */
function playersStory(result, roller, touched) {
  return explain(loadBook(), forOwnPlayer(result), { wording, roller, touched: publicNames(touched) });
}

/**
 * Whoever sends a whisper can read it, so a player's browser must not send this one.
 * @param {Check} result
 * @param {{actor: Actor, roller: string, touched: Actor[]}} details
 */
function haveGmWhisper(result, { actor, roller, touched }) {
  const gmId = game.users.activeGM?.id;
  if (!gmId) return;
  const touchedUuids = touched.map((member) => member.uuid);
  notify(gmId, { change: "tellSecret", uuid: actor.uuid, details: { result, roller, touchedUuids } });
}

/** @param {Actor[]} actors */
function publicNames(actors) {
  const names = actors.map((actor) => publicName(actor));
  return names.filter((name) => name !== null);
}
