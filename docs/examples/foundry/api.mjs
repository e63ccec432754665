// What the module does. The chat command calls these functions, and so can a macro:
//
//   const api = game.modules.get("fortune-luck").api;
//   const result = await api.check(actor, { difficulty: 7 });

import { throwPool } from "./dice.mjs";
import { inTurn } from "./queue.mjs";
import { chosenMode } from "./roll-mode.mjs";
import { book } from "./rules.mjs";
import { isGmSecret } from "./speaker.mjs";
import { isOpenTable, loadLuck, loadMembers, loadPartyOf, loadUuids, saveLuck, saveUuids } from "./storage.mjs";
import { forOwnPlayer, tellCheck, tellFortune } from "./tell.mjs";

/** @import { FortuneTerms, Terms } from "../javascript/fortune-luck.mjs" */

/**
 * Rolls a check, saves the new luck and tells the table.
 * @param {Actor | null} actor
 * @param {Terms & {secret?: boolean}} [options] No message tells a player the luck of a secret check.
 */
export async function check(actor, { secret = false, ...terms } = {}) {
  requireOwned(actor);
  if (typeof secret !== "boolean") throw new Error("secret must be true or false.");
  const mode = chosenMode();
  return inTurn(async () => {
    const pool = book.diceNeeded(loadLuck(actor));
    const { roll, faces } = await throwPool(pool, mode);
    // Read the luck again: dice entered by hand take time, and another browser may have changed it.
    const ownParty = loadPartyOf(actor);
    const { result } = ownParty.check(actor.uuid, faces, terms);
    const touchedUuids = ownParty.touched(actor.uuid, result);
    const touched = loadMembers().filter((member) => touchedUuids.includes(member.uuid));
    await saveLuck(actor, result.luck);
    await tellCheck(result, { actor, touched, roll, mode, secret });
    const shown = game.user.isGM ? result : forOwnPlayer(result);
    Hooks.callAll("fortune-luck.result", { kind: "check", actor, result: shown, secret: secret || !isOpenTable() });
    return shown;
  });
}

/**
 * How often to throw your game's own dice for an actor's next check, with the party's pulls counted.
 * @param {Actor | null} actor
 * @param {Pick<Terms, "influencedBy">} [terms]
 */
export async function gameThrowsNeeded(actor, terms = {}) {
  requireOwned(actor);
  return inTurn(async () => loadPartyOf(actor).gameThrowsNeeded(actor.uuid, terms));
}

/**
 * Makes a fortune roll and tells the table.
 * @param {Actor | null} [actor] Without one, the user rolls in their own name.
 * @param {FortuneTerms} [terms]
 */
export async function fortune(actor = null, terms = {}) {
  if (actor !== null) requireOwned(actor);
  const mode = chosenMode();
  const { roll, faces } = await throwPool(book.fortuneDice(terms), mode);
  const result = book.fortune(faces, terms);
  await tellFortune(result, { actor, roll, mode });
  const secret = actor !== null && isGmSecret(actor);
  Hooks.callAll("fortune-luck.result", { kind: "fortune", actor, result, secret });
  return result;
}

/**
 * An actor's luck, once the checks already asked for have ended.
 * @param {Actor | null} actor
 */
export async function luck(actor) {
  requireOwned(actor);
  return inTurn(async () => loadLuck(actor));
}

/**
 * Puts an actor at a level. Tallies and any omen stay as they are.
 * @param {Actor | null} actor
 * @param {number} level
 */
export async function setLevel(actor, level) {
  requireGm("set a level");
  requireOwned(actor);
  if (level === undefined) throw new Error("Name the level to set.");
  await inTurn(async () => {
    const changed = loadLuck(actor, { level });
    await saveLuck(actor, changed);
  });
}

/** The party's actors, in the order that they joined. A player is not given the GM's. */
export async function party() {
  const members = await inTurn(async () => loadMembers());
  if (game.user.isGM) return members;
  return members.filter((member) => !isGmSecret(member));
}

/**
 * Adds an actor to the end of the party. The order decides whom luck reaches in a large one.
 * @param {Actor | null} actor
 */
export async function join(actor) {
  requireGm("change the party");
  requireOwned(actor);
  await inTurn(async () => {
    const uuids = loadUuids();
    if (!uuids.includes(actor.uuid)) await saveUuids([...uuids, actor.uuid]);
  });
}

/** @param {Actor | null} actor */
export async function leave(actor) {
  requireGm("change the party");
  requireOwned(actor);
  await inTurn(async () => {
    const others = loadUuids().filter((uuid) => uuid !== actor.uuid);
    await saveUuids(others);
  });
}

/**
 * @param {Actor | null} actor
 * @returns {asserts actor is Actor}
 */
function requireOwned(actor) {
  if (!(actor instanceof Actor)) throw new Error("Select a character's token first.");
  if (!actor.isOwner) throw new Error("You do not control that character.");
}

/** @param {string} action */
function requireGm(action) {
  if (!game.user.isGM) throw new Error(`Only the GM can ${action}.`);
}
