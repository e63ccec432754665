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
export function drawCheck(book: Rulebook, luck: Luck, terms: PlayTerms): Draws<Check>;
/**
 * @param {Rulebook} book
 * @param {string} text
 * @param {AmountTerms} amountTerms
 * @returns {Draws<Amount>}
 */
export function drawAmount(book: Rulebook, text: string, amountTerms: AmountTerms): Draws<Amount>;
/**
 * @param {Rulebook} book
 * @param {Luck} luck
 * @returns {Draws<VaneReading>}
 */
export function drawVane(book: Rulebook, luck: Luck): Draws<VaneReading>;
/**
 * @param {Rulebook} book
 * @param {FortuneTerms} terms
 * @returns {Draws<FortuneRoll>}
 */
export function drawFortune(book: Rulebook, terms: FortuneTerms): Draws<FortuneRoll>;
/**
 * Runs a roll to its end on seeded dice.
 * @template Result
 * @param {Draws<Result>} draws
 * @param {import("./dice.mjs").SeededDice} dice
 */
export function runOnSeed<Result>(draws: Draws<Result>, dice: import("./dice.mjs").SeededDice): Result;
/**
 * Runs a roll to its end on a host's dice.
 * @template Result
 * @param {Draws<Result>} draws
 * @param {ThrowDice} throwDice
 */
export function runOnHostDice<Result>(draws: Draws<Result>, throwDice: ThrowDice): Promise<Result>;
export type Draws<Result> = Generator<number[], Result, number[]>;
import type { Rulebook } from "./rulebook.mjs";
import type { Luck } from "./types.mjs";
import type { PlayTerms } from "./types.mjs";
import type { Check } from "./types.mjs";
import type { AmountTerms } from "./types.mjs";
import type { Amount } from "./types.mjs";
import type { VaneReading } from "./types.mjs";
import type { FortuneTerms } from "./types.mjs";
import type { FortuneRoll } from "./types.mjs";
import type { ThrowDice } from "./types.mjs";
