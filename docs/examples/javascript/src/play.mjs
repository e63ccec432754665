// The order in which dice are thrown, each only when it is needed (#party).
//
// Each kind of roll is a generator: it yields the sides of the dice that it needs next, is given their
// faces, and returns its result. So a seed and a host's asynchronous dice share one order of draws.

import { planAmount } from "./amount.mjs";
import { validateFaces } from "./dice.mjs";
import { parseRoll } from "./notation.mjs";
import { findPattern } from "./patterns.mjs";
import { PLAY_TERM_NAMES, validateTerms } from "./terms.mjs";
import { facesOfDrawn, poolOfTerms } from "./total.mjs";
import { invalidRequest, validateOptions } from "./validation.mjs";

/** @import { Term } from "./notation.mjs" */
/** @import { Rulebook } from "./rulebook.mjs" */
/** @import { Amount, AmountTerms, Check, FortuneRoll, FortuneTerms } from "./types.mjs" */
/** @import { Luck, PlayTerms, ThrowDice, VaneReading } from "./types.mjs" */

/**
 * @template Result
 * @typedef {Generator<number[], Result, number[]>} Draws
 */

/**
 * @param {Rulebook} book
 * @param {Luck} luck
 * @param {PlayTerms} terms
 * @returns {Draws<Check>}
 */
export function* drawCheck(book, luck, terms) {
  // Bad terms are refused before any die falls.
  validateOptions(terms, PLAY_TERM_NAMES, "play");
  const { roll, influencedBy, charm } = validateTerms(terms);

  const pool = book.diceNeeded(luck, { charm });
  if (pool.length === 0) return book.check(luck, [], terms);
  const faces = validateFaces(yield pool, pool, book.tables.die_types);
  if (roll === null) return book.check(luck, faces, terms);

  const { pattern } = findPattern(book.tables, luck, faces);
  const isIgnored = pattern !== null && book.tables.patterns[pattern].instead !== null;
  const count = isIgnored ? 0 : book.gameThrowsNeeded(luck, { influencedBy, charm });
  const gameThrows = yield* drawThrows(book, parseRoll(roll).terms, count);
  return book.check(luck, faces, { ...terms, gameThrows });
}

/**
 * @param {Rulebook} book
 * @param {string} text
 * @param {AmountTerms} amountTerms
 * @returns {Draws<Amount>}
 */
export function* drawAmount(book, text, amountTerms) {
  const { terms, count } = planAmount(book.tables, text, amountTerms);
  const throws = yield* drawThrows(book, terms, count);
  return book.amount(text, throws, amountTerms);
}

/**
 * @param {Rulebook} book
 * @param {Luck} luck
 * @returns {Draws<VaneReading>}
 */
export function* drawVane(book, luck) {
  if (luck.omen) return book.vane(luck, []);
  const [pick] = yield [Object.keys(book.tables.die_types).length];
  const pool = book.vaneDice(luck, pick);
  const throws = [];
  while (throws.length < book.tables.vane.throws) {
    const faces = yield pool;
    throws.push(faces);
    if (findPattern(book.tables, luck, faces).pattern !== null) break;
  }
  return book.vane(luck, throws, pool);
}

/**
 * @param {Rulebook} book
 * @param {FortuneTerms} terms
 * @returns {Draws<FortuneRoll>}
 */
export function* drawFortune(book, terms) {
  const faces = yield book.fortuneDice(terms);
  return book.fortune(faces, terms);
}

/**
 * @param {Rulebook} book
 * @param {Term[]} terms
 * @param {number} count
 * @returns {Draws<number[][]>}
 */
function* drawThrows(book, terms, count) {
  const pool = poolOfTerms(terms);
  const throws = [];
  while (throws.length < count) {
    const thrown = pool.length > 0 ? yield pool : [];
    const drawn = validateFaces(thrown, pool, book.tables.die_types);
    throws.push(facesOfDrawn(terms, drawn));
  }
  return throws;
}

/**
 * Runs a roll to its end on seeded dice.
 * @template Result
 * @param {Draws<Result>} draws
 * @param {import("./dice.mjs").SeededDice} dice
 */
export function runOnSeed(draws, dice) {
  let step = draws.next();
  while (!step.done) {
    const faces = dice.rollAll(step.value);
    step = draws.next(faces);
  }
  return step.value;
}

/**
 * Runs a roll to its end on a host's dice.
 * @template Result
 * @param {Draws<Result>} draws
 * @param {ThrowDice} throwDice
 */
export async function runOnHostDice(draws, throwDice) {
  if (typeof throwDice !== "function") {
    throw invalidRequest("throwDice must be a function that takes a list of sides, and gives a list of faces.");
  }
  let step = draws.next();
  while (!step.done) {
    const faces = await throwDice([...step.value]);
    step = draws.next(faces);
  }
  return step.value;
}
