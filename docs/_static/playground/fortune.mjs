// Fortune rolls. A record keeps the latest, as text, with how many dice their stream has drawn.

import { SeededDice, standardBook } from "./library.mjs";
import { parseFaces, parseInteger, parseSeed, parseStat } from "./typed.mjs";

export function fortuneTerms({ stat, position }) {
  return { stat: parseStat(stat), position: parseInteger(position, "position") };
}

/** The record after one more roll. `typed` is "" for the page to throw the dice. */
export function withFortuneRoll(record, { stat, position, typed }) {
  const terms = fortuneTerms({ stat, position });
  const pool = standardBook.fortuneDice(terms);
  const dice = fortuneStream(record);
  const faces = typed ? parseFaces(typed, pool) : dice.rollAll(pool);
  const fortune = {
    stat: String(terms.stat ?? "none"),
    position: String(terms.position),
    faces: faces.join(","),
    draws: String(dice.draws),
  };
  return { ...record, fortune };
}

export function latestFortuneRoll(record) {
  const terms = fortuneTerms(record.fortune);
  const faces = parseFaces(record.fortune.faces, standardBook.fortuneDice(terms));
  return standardBook.fortune(faces, terms);
}

export function fortuneStream(record) {
  // With no seed to honour, keep these dice from echoing those of the checks.
  const seed = parseSeed(record.start.seed) ?? parseSeed(`fortune ${record.randomSeed}`);
  return new SeededDice(seed, Number(record.fortune?.draws ?? 0));
}
