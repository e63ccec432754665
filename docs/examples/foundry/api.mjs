// What the module does. The chat command calls these functions, and so can a macro:
//
//   const api = game.modules.get("fortune-luck").api;
//   const result = await api.check(actor, { roll: "d20+5 >= 17" });

import { requestChange } from "./changes.mjs";
import { playCheck } from "./check.mjs";
import { throwPool } from "./dice.mjs";
import { requireOwner } from "./permissions.mjs";
import { Queue } from "./queue.mjs";
import { chosenMode, isBlind } from "./roll-mode.mjs";
import { isGmSecret, selectedTokenOf } from "./speaker.mjs";
import { isOpenTable, loadBook, loadLuck, loadMembers } from "./storage.mjs";
import { forOwnPlayer, tellCheck, tellDoubles, tellFortune } from "./tell.mjs";

/** @import { FortuneTerms } from "../javascript/fortune-luck.mjs" */
/** @import { CheckTerms } from "./check.mjs" */

// This browser's calls keep their order. Changes have another queue, which never waits for dice.
const calls = new Queue();

/**
 * Rolls a check, saves the new luck and tells the table.
 * @param {Actor | null} actor
 * @param {CheckTerms & {secret?: boolean}} [options] No message tells a player the luck of a secret check.
 */
export async function check(actor, { secret = false, ...terms } = {}) {
  requireOwner(game.user, actor);
  if (typeof secret !== "boolean") throw new Error("secret must be true or false.");
  const mode = chosenMode();
  // The selection may change while the dice roll.
  const token = selectedTokenOf(actor);
  // A player who is asked to type in each throw would learn their luck from how many there are.
  const isSecretFromUser = secret && !game.user.isGM;
  const allowInteractive = !isBlind(mode) && !isSecretFromUser;
  return calls.inTurn(async () => {
    const { result, touched, rolls } = await playCheck(actor, terms, allowInteractive);
    await tellCheck(result, { actor, token, touched, rolls, mode, secret });
    const shown = game.user.isGM ? result : forOwnPlayer(result);
    Hooks.callAll("fortune-luck.result", { kind: "check", actor, result: shown, secret: secret || !isOpenTable() });
    return shown;
  });
}

/**
 * Makes a fortune roll and tells the table.
 * @param {Actor | null} [actor] Without one, the user rolls in their own name.
 * @param {FortuneTerms} [terms]
 */
export async function fortune(actor = null, terms = {}) {
  if (actor !== null) requireOwner(game.user, actor);
  const mode = chosenMode();
  const token = selectedTokenOf(actor);
  const book = loadBook();
  const { roll, faces } = await throwPool(book.fortuneDice(terms), !isBlind(mode));
  const result = book.fortune(faces, terms);
  await tellFortune(result, { actor, token, rolls: [roll], mode });
  const secret = actor !== null && isGmSecret(actor);
  Hooks.callAll("fortune-luck.result", { kind: "fortune", actor, result, secret });
  return result;
}

/**
 * An actor's luck, once the checks already asked for have ended.
 * @param {Actor | null} actor
 */
export async function luck(actor) {
  requireOwner(game.user, actor);
  return calls.inTurn(async () => loadLuck(actor));
}

/**
 * The player's choice of whether doubles count.
 * @param {Actor | null} actor
 * @param {boolean} doubles
 * @param {{karma?: boolean}} [options] Whether karma pays for it, once the choice is no longer free.
 */
export async function setDoubles(actor, doubles, { karma = false } = {}) {
  requireOwner(game.user, actor);
  const token = selectedTokenOf(actor);
  await calls.inTurn(() => requestChange("setDoubles", actor, { doubles, karma }));
  await tellDoubles({ doubles, karma }, { actor, token });
}

/**
 * Puts an actor at a level. Tallies and any omen stay as they are.
 * @param {Actor | null} actor
 * @param {number} level
 */
export async function setLevel(actor, level) {
  requireOwner(game.user, actor);
  await calls.inTurn(() => requestChange("setLevel", actor, { level }));
}

/** The party's actors, in the order that they joined. A player is not given the GM's. */
export async function party() {
  const members = await calls.inTurn(async () => loadMembers());
  if (game.user.isGM) return members;
  return members.filter((member) => !isGmSecret(member));
}

/**
 * Adds an actor to the end of the party. The order decides whom luck reaches in a large one.
 * @param {Actor | null} actor
 */
export async function join(actor) {
  requireOwner(game.user, actor);
  await calls.inTurn(() => requestChange("join", actor));
}

/** @param {Actor | null} actor */
export async function leave(actor) {
  requireOwner(game.user, actor);
  await calls.inTurn(() => requestChange("leave", actor));
}
