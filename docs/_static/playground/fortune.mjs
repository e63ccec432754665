// Fortune rolls. As a move, one is "stat;position;faces;draws": the last is how many dice their stream has drawn.

import { SeededDice, standardBook } from "./library.mjs";
import { parseFaces, parseInteger, parseStat } from "./typed.mjs";

export function fortuneTerms({ stat, position }) {
  return { stat: parseStat(stat), position: parseInteger(position, "position") };
}

/** The move for a game's next fortune roll. `typed` is "" for the page to throw the dice. */
export function nextFortuneMove(game, { stat, position, typed }) {
  const terms = fortuneTerms({ stat, position });
  const pool = standardBook.fortuneDice(terms);
  const dice = new SeededDice(game.fortuneSeed, game.fortune?.draws ?? 0);
  const faces = typed ? parseFaces(typed, pool) : dice.rollAll(pool);
  return [terms.stat ?? "none", terms.position, faces.join(","), dice.draws].join(";");
}

export function readFortuneMove(text, seed) {
  const [stat, position = "", faces = "", draws = ""] = text.split(";");
  const terms = fortuneTerms({ stat, position });
  const pool = standardBook.fortuneDice(terms);
  const roll = standardBook.fortune(parseFaces(faces, pool), terms);
  const dice = new SeededDice(seed, Number(draws)); // It refuses a bad count.
  return { terms, pool, roll, draws: dice.draws };
}
