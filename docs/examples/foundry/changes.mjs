// Every change to the world. The active GM's browser makes them all, one at a time, so that none
// overwrites another. With no GM online, each browser makes its own.

import { whisperToGms } from "./chat.mjs";
import { requireGm, requireOwner } from "./permissions.mjs";
import { Queue } from "./queue.mjs";
import { ask } from "./socket.mjs";
import {
  findActor,
  isDoublesFixed,
  loadLuck,
  loadMembers,
  loadPartyOf,
  loadPreset,
  loadUuids,
  saveCheck,
  saveLuck,
  saveUuids,
} from "./storage.mjs";
import { wholeStory } from "./tell.mjs";

/** @import { Check, Grade, Party, PreviewTerms } from "../javascript/fortune-luck.mjs" */

const CHANGES = { check, tellSecret, setDoubles, setLevel, join, leave };
const changes = new Queue();

/**
 * Has a change made by whichever browser is to make it.
 * @param {keyof typeof CHANGES} change
 * @param {Actor} actor
 */
export async function requestChange(change, actor, details = {}) {
  const request = { change, uuid: actor.uuid, details };
  const gmId = game.users.activeGM?.id;
  if (gmId && gmId !== game.user.id) return ask(gmId, request);
  return makeChange(game.user, request);
}

/**
 * @param {User} user Who asks.
 * @param {{change: keyof typeof CHANGES, uuid: string, details: any}} request
 */
export function makeChange(user, { change, uuid, details }) {
  return changes.inTurn(async () => {
    if (!Object.hasOwn(CHANGES, change)) throw new Error("There is no such change.");
    const actor = findActor(uuid);
    requireOwner(user, actor);
    return CHANGES[change](user, actor, details);
  });
}

/**
 * All that a check reads from the world, as text to compare.
 * @param {Party} party
 * @param {Actor} actor
 */
export function situationOf(party, actor) {
  return JSON.stringify([loadPreset(), party.luck(actor.uuid), party.influences(actor.uuid)]);
}

/**
 * Saves a check, unless its situation has changed since it was played. Says whether it did.
 * @param {User} user
 * @param {Actor} actor
 * @param {PreviewTerms & {situation: string, faces: number[], natural: Grade}} played
 */
async function check(user, actor, { situation, faces, natural, influencedBy, charm }) {
  const party = loadPartyOf(actor);
  if (situationOf(party, actor) !== situation) return false;
  // The new luck is worked out here, not taken on trust. Of the game's own dice it needs only the grade.
  const { result } = party.check(actor.uuid, faces, { influencedBy, charm, grader: () => natural });
  await saveCheck(actor, result);
  return true;
}

/**
 * Whispers the luck of a player's secret check.
 * @param {User} user
 * @param {Actor} actor
 * @param {{result: Check, roller: string, touchedUuids: string[]}} details
 */
async function tellSecret(user, actor, { result, roller, touchedUuids }) {
  const touched = loadMembers().filter((member) => touchedUuids.includes(member.uuid));
  await whisperToGms(wholeStory(result, roller, touched));
}

/**
 * @param {User} user
 * @param {Actor} actor
 * @param {{doubles: boolean, karma: boolean}} choice
 */
async function setDoubles(user, actor, { doubles, karma }) {
  if (user.isGM && actor.hasPlayerOwner) throw new Error("Doubles are the player's choice, never the GM's.");
  if (typeof doubles !== "boolean") throw new Error("Say whether doubles count: count=true or count=false.");
  if (typeof karma !== "boolean") throw new Error("karma must be true or false.");
  if (isDoublesFixed(actor) && !karma) throw new Error("A change now takes karma. To spend it, add karma=true.");
  await saveLuck(actor, loadLuck(actor, { doubles }));
}

/**
 * @param {User} user
 * @param {Actor} actor
 * @param {{level: number}} details
 */
async function setLevel(user, actor, { level }) {
  requireGm(user, "set a level");
  if (level === undefined) throw new Error("Name the level to set.");
  await saveLuck(actor, loadLuck(actor, { level }));
}

/**
 * @param {User} user
 * @param {Actor} actor
 */
async function join(user, actor) {
  requireGm(user, "change the party");
  const uuids = loadUuids();
  if (!uuids.includes(actor.uuid)) await saveUuids([...uuids, actor.uuid]);
}

/**
 * @param {User} user
 * @param {Actor} actor
 */
async function leave(user, actor) {
  requireGm(user, "change the party");
  const others = loadUuids().filter((uuid) => uuid !== actor.uuid);
  await saveUuids(others);
}
