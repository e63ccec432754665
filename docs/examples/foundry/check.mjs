// A check is played in the browser that asked for it, which has the dice and any macro's functions.

import { LuckError } from "../javascript/fortune-luck.mjs";
import { requestChange, situationOf } from "./changes.mjs";
import { CheckDice } from "./dice.mjs";
import { loadMembers, loadPartyOf } from "./storage.mjs";

/** @import { GameThrow, Party, Terms } from "../javascript/fortune-luck.mjs" */

/** @typedef {Terms & {throwGame?: () => GameThrow | Promise<GameThrow>}} CheckTerms */

const MOST_TRIES = 10;

/**
 * Plays a check and has it saved. If another change is saved first, the same dice are read again.
 * @param {Actor} actor
 * @param {CheckTerms} checkTerms
 * @param {string} mode
 */
export async function playCheck(actor, { throwGame, ...terms }, mode) {
  const dice = new CheckDice(mode);
  if (throwGame) terms.gameThrows = [];
  for (let tries = 0; tries < MOST_TRIES; tries += 1) {
    const party = loadPartyOf(actor);
    dice.startAgain();
    const faces = await dice.facesOf(party.diceNeeded(actor.uuid));
    const result = await resolve(party, actor, faces, terms, throwGame);
    const situation = situationOf(party, actor);
    const played = { situation, faces, natural: result.natural, influencedBy: terms.influencedBy };
    const isSaved = await requestChange("check", actor, played);
    if (!isSaved) continue;
    const touchedUuids = party.touched(actor.uuid, result);
    const touched = loadMembers().filter((member) => touchedUuids.includes(member.uuid));
    return { result, touched, roll: dice.used[0].roll };
  }
  throw new Error("The check was not saved, because the luck kept changing. Try again.");
}

/**
 * Adds the game's throws one by one, until the check has all that it needs.
 * @param {Party} party
 * @param {Actor} actor
 * @param {number[]} faces
 * @param {Terms} terms
 * @param {CheckTerms["throwGame"]} throwGame
 */
async function resolve(party, actor, faces, terms, throwGame) {
  for (;;) {
    try {
      return party.check(actor.uuid, faces, terms).result;
    } catch (error) {
      const needsThrow = error instanceof LuckError && error.code === "more_throws_needed";
      if (!needsThrow || !throwGame) throw error;
      terms.gameThrows?.push(await throwGame());
    }
  }
}
