// A preview in words. A countdown is told by its clause, and never by the name of its tally.

import { poolText } from "./dice.mjs";
import { has } from "./validation.mjs";
import { paragraph, signed } from "./wording.mjs";

/** @import { Every, Preview, Tables } from "./types.mjs" */
/** @import { Wording } from "./wording.mjs" */

const ORDINARY_STANCE = "normal";

/**
 * @param {Tables} tables
 * @param {Preview} ahead
 * @param {boolean} secret
 * @param {Wording} words
 */
export function previewLines(tables, ahead, secret, words) {
  if (secret && ahead.dice.length > 0) return [words.say("preview.throws", { pool: poolText(ahead.dice) })];
  if (secret) return [words.say("preview.narrated")];
  const nextCheck = nextCheckSentences(tables, ahead, words);
  const later = [...countdownSentences(tables, ahead, words), ...ownLuckSentences(tables, ahead, words)];
  if (later.length === 0) return [paragraph(nextCheck)];
  return [paragraph(nextCheck), paragraph(later)];
}

/**
 * @param {Tables} tables
 * @param {Preview} ahead
 * @param {Wording} words
 */
function nextCheckSentences(tables, ahead, words) {
  const escape = tables.levels[ahead.played_level].escape;
  const pool = poolText(ahead.dice);
  const sentences = [];
  if (ahead.dice.length === 0) {
    sentences.push(words.say("preview.narrated"));
  } else if (escape) {
    sentences.push(words.say(`preview.escape_${escape.direction}`, { pool }));
  } else {
    sentences.push(words.say("preview.keeps", { pool, die: words.say(`die.${ahead.kept}`) }));
  }
  if (ahead.charm !== 0) {
    const key = ahead.played_level === ahead.luck.level ? "check.charm_idle" : "preview.charm";
    sentences.push(words.say(key, { charm: signed(ahead.charm), level: words.level(ahead.played_level) }));
  }
  if (ahead.game_throws > 1) sentences.push(words.say("preview.game_throws", { count: ahead.game_throws }));
  return sentences;
}

/**
 * @param {Tables} tables
 * @param {Preview} ahead
 * @param {Wording} words
 */
function countdownSentences(tables, ahead, words) {
  const row = tables.levels[ahead.played_level];
  const sentences = [];

  // What is due on the very next check has been told already.
  const untilEscape = ticksLeft(ahead, row.escape);
  if (untilEscape > 1) sentences.push(words.say("check.escape_wait", { count: untilEscape }));
  const untilNarration = ticksLeft(ahead, row.narration);
  if (untilNarration > 1) sentences.push(words.say("preview.narration", { nth: words.ordinal(untilNarration) }));
  const pulls = [{ key: "preview.pull", pull: row.keep }];
  for (const level of ahead.influenced_by) {
    pulls.push({ key: "preview.companion", pull: tables.levels[level].companions });
  }
  for (const { key, pull } of pulls) {
    const untilPull = ticksLeft(ahead, pull);
    if (pull === null || untilPull <= 1) continue;
    sentences.push(words.say(key, { nth: words.ordinal(untilPull), toward: words.say(`toward.${pull.die}`) }));
  }

  const untilFace = ticksLeft(ahead, row.on_face);
  if (untilFace > 0) sentences.push(words.say("preview.face", { face: row.on_face?.face, count: untilFace }));
  for (const [tally, patterns] of patternsUnderWay(tables, ahead)) {
    const key = patterns.length === 1 ? "preview.pattern" : "preview.patterns";
    sentences.push(words.say(key, { pattern: words.pattern(patterns[0]), count: ahead.countdowns[tally] }));
  }
  return sentences;
}

/**
 * A dozen patterns have tallies, which would bury the rest until they are under way.
 * @param {Tables} tables
 * @param {Preview} ahead
 */
function patternsUnderWay(tables, ahead) {
  /** @type {Map<string, string[]>} */
  const patternsByTally = new Map();
  for (const [pattern, entry] of Object.entries(tables.patterns)) {
    if (entry.every === null || !has(ahead.luck.tallies, entry.every)) continue;
    if (ticksLeft(ahead, entry) === 0) continue;
    const earlier = patternsByTally.get(entry.every) ?? [];
    patternsByTally.set(entry.every, [...earlier, pattern]);
  }
  return patternsByTally;
}

/**
 * 0 for a clause that has no tally in force.
 * @param {Preview} ahead
 * @param {{every: Every} | null} clause
 */
function ticksLeft(ahead, clause) {
  if (!clause?.every || !has(ahead.countdowns, clause.every)) return 0;
  return ahead.countdowns[clause.every];
}

/**
 * The omen and karma, which no charm touches.
 * @param {Tables} tables
 * @param {Preview} ahead
 * @param {Wording} words
 */
function ownLuckSentences(tables, ahead, words) {
  const { level, omen } = ahead.luck;
  const row = tables.levels[level];
  const sentences = [];
  if (omen && row.escape) sentences.push(words.say("omen.waits", { level: words.level(level) }));
  if (omen && !row.escape) sentences.push(words.say("omen.nears", { count: omen.due }));
  if (row.karma !== ORDINARY_STANCE) {
    // A house rule can name a stance that the catalogue does not know.
    const stance = words.text(`karma.${row.karma}`, row.karma.replace(/_/g, " "));
    sentences.push(words.say("preview.karma", { stance }));
  }
  return sentences;
}
