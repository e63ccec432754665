// A check is played in the browser that asked for it, which has the dice and any macro's functions.

import { TextRoll } from "../javascript/fortune-luck.mjs";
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
 * @param {boolean} allowInteractive
 */
export async function playCheck(actor, { throwGame, ...terms }, allowInteractive) {
  const { roll = null, influencedBy, charm } = terms;
  const isChance = roll !== null && new TextRoll(roll).isChance;
  const dice = new CheckDice(allowInteractive, isChance);
  /** @type {GameThrow[]} */
  const gameThrows = [];
  if (throwGame) terms.gameThrows = gameThrows;
  for (let tries = 0; tries < MOST_TRIES; tries += 1) {
    const party = loadPartyOf(actor);
    const situation = situationOf(party, actor);
    const needed = party.gameThrowsNeeded(actor.uuid, { influencedBy, charm });
    while (throwGame && gameThrows.length < needed) gameThrows.push(await throwGame());
    dice.startAgain();
    const { result } = await play(party, actor.uuid, terms, dice);
    const { faces, natural } = result;
    const isSaved = await requestChange("check", actor, { situation, faces, natural, influencedBy, charm });
    if (!isSaved) continue;
    const touchedUuids = party.touched(actor.uuid, result);
    const touched = loadMembers().filter((member) => touchedUuids.includes(member.uuid));
    return { result, touched, rolls: await dice.rollsToShow(result) };
  }
  throw new Error("The check was not saved, because the luck kept changing. Try again.");
}

/**
 * @param {Party} party
 * @param {string} uuid
 * @param {Terms} terms
 * @param {CheckDice} dice
 */
async function play(party, uuid, { gameThrows, ...terms }, dice) {
  if (gameThrows) {
    const faces = await dice.facesOf(party.diceNeeded(uuid, { charm: terms.charm }));
    return party.check(uuid, faces, { ...terms, gameThrows });
  }
  const throwDice = (/** @type {number[]} */ pool) => dice.facesOf(pool);
  return party.playAsync(uuid, { ...terms, throwDice });
}
