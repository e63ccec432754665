// Who is told what. Unless the table is open, an actor's luck is for its owners and the GM.
// The luck of a secret check is for no player, at any table.

import { explain } from "../javascript/fortune-luck.mjs";
import { postRoll, whisperToOwners, whisperToSelf } from "./chat.mjs";
import { isPrivate } from "./roll-mode.mjs";
import { wording } from "./rules.mjs";
import { nameOf, publicName } from "./speaker.mjs";
import { isOpenTable, loadBook } from "./storage.mjs";

/** @import { Check, FortuneRoll } from "../javascript/fortune-luck.mjs" */

/**
 * @param {Check} result
 * @param {{actor: Actor, touched: Actor[], rolls: Roll[], mode: string, secret: boolean}} details
 */
export async function tellCheck(result, { actor, touched, rolls, mode, secret }) {
  const story = storyForOwners(result, actor, touched);
  if (publicName(actor) === null) return whisperToOwners(story, actor);
  // A private roll is read only by the GM and whoever made it.
  const needsNoWhisper = isOpenTable() || isPrivate(mode);
  if (needsNoWhisper && !secret) return postRoll(story, { actor, rolls, mode });
  const roller = nameOf(actor);
  const outcome = explain(loadBook(), result, { secret: true, wording, roller, touched: publicNames(touched) });
  await postRoll(outcome, { actor, rolls, mode });
  if (!secret) return whisperToOwners(story, actor);
  // Whoever sends a whisper can read it, so a player's browser cannot tell the GM.
  if (game.user.isGM) await whisperToSelf(story);
}

/**
 * @param {FortuneRoll} result
 * @param {{actor: Actor | null, rolls: Roll[], mode: string}} details
 */
export async function tellFortune(result, { actor, rolls, mode }) {
  const text = explain(loadBook(), result, { wording, roller: nameOf(actor) });
  if (actor !== null && publicName(actor) === null) return whisperToOwners(text, actor);
  return postRoll(text, { actor, rolls, mode });
}

/**
 * The GM is told too, and takes any karma.
 * @param {Actor} actor
 * @param {{doubles: boolean, karma: boolean}} choice
 */
export async function tellDoubles(actor, { doubles, karma }) {
  const choice = doubles ? "Doubles count." : "Doubles do not count.";
  const cost = karma ? " The change costs karma." : "";
  await whisperToOwners(`${nameOf(actor)}: ${choice}${cost}`, actor);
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
 * @param {Check} result
 * @param {Actor} actor
 * @param {Actor[]} touched
 */
function storyForOwners(result, actor, touched) {
  const roller = nameOf(actor);
  if (!actor.hasPlayerOwner) return explain(loadBook(), result, { wording, roller, touched: touched.map(nameOf) });
  return explain(loadBook(), forOwnPlayer(result), { wording, roller, touched: publicNames(touched) });
}

/** @param {Actor[]} actors */
function publicNames(actors) {
  return actors.map(publicName).filter((name) => name !== null);
}
