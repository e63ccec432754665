// What the module does. The chat command calls these functions, and so can a macro:
//
//   const api = game.modules.get("fortune-luck").api;
//   const result = await api.check(actor, { difficulty: 7 });

import { explain } from "../javascript/fortune-luck.mjs";
import { postRoll } from "./chat.mjs";
import { throwPool } from "./dice.mjs";
import { inTurn } from "./queue.mjs";
import { chosenMode } from "./roll-mode.mjs";
import { book, wording } from "./rules.mjs";
import { loadLuck, loadMembers, loadPartyOf, namesOf, saveLuck, saveMembers } from "./storage.mjs";

/** @import { FortuneTerms, Terms } from "../javascript/fortune-luck.mjs" */

/**
 * Rolls a check, saves the new luck and tells the table.
 * @param {Actor | null} actor
 * @param {Terms} [terms]
 */
export async function check(actor, terms = {}) {
  requireOwned(actor);
  const mode = chosenMode();
  return inTurn(async () => {
    const pool = book.diceNeeded(loadLuck(actor));
    const { roll, faces } = await throwPool(pool, mode);
    // Read the luck again: dice entered by hand take time, and another browser may have changed it.
    const party = loadPartyOf(actor);
    const { result } = party.check(actor.uuid, faces, terms);
    const touched = namesOf(party.touched(actor.uuid, result));
    await saveLuck(actor, result.luck);
    const text = explain(book, result, { wording, roller: actor.name, touched });
    await postRoll(text, { actor, roll, mode });
    return result;
  });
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
  const roller = actor?.name ?? game.user.name;
  const text = explain(book, result, { wording, roller });
  await postRoll(text, { actor, roll, mode });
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
    const changed = book.luck({ ...loadLuck(actor), level });
    await saveLuck(actor, changed);
  });
}

/**
 * Adds an actor to the end of the party. The order decides whom luck reaches in a large one.
 * @param {Actor | null} actor
 */
export async function join(actor) {
  requireGm("change the party");
  requireOwned(actor);
  await inTurn(async () => {
    const members = loadMembers();
    if (members.some((member) => member.uuid === actor.uuid)) return;
    await saveMembers([...members, actor]);
  });
}

/** @param {Actor | null} actor */
export async function leave(actor) {
  requireGm("change the party");
  requireOwned(actor);
  await inTurn(async () => {
    const others = loadMembers().filter((member) => member.uuid !== actor.uuid);
    await saveMembers(others);
  });
}

/**
 * @param {Actor | null} actor
 * @returns {asserts actor is Actor}
 */
function requireOwned(actor) {
  if (!(actor instanceof Actor)) throw new Error("Select a character's token first.");
  if (!actor.isOwner) throw new Error(`You do not control ${actor.name}.`);
}

/** @param {string} action */
function requireGm(action) {
  if (!game.user.isGM) throw new Error(`Only the GM can ${action}.`);
}
