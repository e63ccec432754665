// What is known of the next check before any die falls (#preview).

import { lookAhead, talliesOfNarration } from "./check.mjs";
import { sortNumbers } from "./dice.mjs";
import { couldCount } from "./patterns.mjs";

/** @import { Luck, Preview, Tables } from "./types.mjs" */

/**
 * @param {Tables} tables
 * @param {Luck} luck
 * @param {number[]} influencedBy
 * @param {number} charm
 * @returns {Preview}
 */
export function previewCheck(tables, luck, influencedBy, charm) {
  const { dice, kept, gameThrows, playedLevel } = lookAhead(tables, luck, influencedBy, charm);
  const inForce = talliesOfNarration(tables, luck, charm) ?? talliesOfThrow(tables, luck, influencedBy, playedLevel);
  const counts = new Map(Object.entries(luck.tallies));
  const countdowns = new Map();
  for (const name of inForce) {
    const remaining = tables.tallies[name] - (counts.get(name) ?? 0);
    countdowns.set(name, Math.max(remaining, 1));
  }
  return {
    dice,
    kept,
    game_throws: gameThrows,
    countdowns: Object.fromEntries(countdowns),
    played_level: playedLevel,
    charm,
    luck,
    influenced_by: [...new Set(sortNumbers(influencedBy))],
  };
}

/**
 * The tallies in force at a level where dice are usually thrown.
 * @param {Tables} tables
 * @param {Luck} luck
 * @param {number[]} influencedBy
 * @param {number} playedLevel
 */
function talliesOfThrow(tables, luck, influencedBy, playedLevel) {
  const row = tables.levels[playedLevel];
  const names = [row.narration?.every, row.keep?.every, row.on_face?.every];
  for (const level of influencedBy) names.push(tables.levels[level].companions?.every);
  for (const [pattern, entry] of Object.entries(tables.patterns)) {
    if (couldCount(tables, luck, pattern)) names.push(entry.every);
  }
  return names.filter((name) => typeof name === "string");
}
