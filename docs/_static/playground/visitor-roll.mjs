// The visitor's own roll. The port reads and grades it, and this adds what the page needs to throw it.

import { SeededDice, TextRoll, facesOfDrawn, isSuccess, parseRoll } from "./library.mjs";

/** It stands in a pool for a die that shows -1, 0 or 1, and makes the name "dF". */
export const FUDGE = "F";

// Few enough that no press is slow.
const MOST_DICE_TO_TRY = 200_000;
const BILLION = 1_000_000_000;

export class VisitorRoll extends TextRoll {
  #terms;
  #chance = null;

  constructor(text) {
    // An address may hold a roll that has come to be refused. One that is typed is validated by its field.
    const parsed = parseRoll(text);
    super(text, parsed);
    this.text = text;
    this.#terms = parsed.terms;
    const lowestFaces = facesOfDrawn(this.#terms, this.pool.map(() => 1));
    /** The dice that the visitor sees and may type: the pool, with FUDGE for each dF. */
    this.dice = this.pool.map((sides, place) => (lowestFaces[place] < 0 ? FUDGE : sides));
    if (this.isChance) {
      this.dice = []; // Those of a chance mean nothing to a player.
      this.#chance = { share: parsed.chance / BILLION, isExact: true };
    }
  }

  throwWith(dice) {
    return facesOfDrawn(this.#terms, dice.rollAll(this.pool));
  }

  /** The throws are graded here, because a check would refuse some texts that an address may hold. */
  check(book, luck, luckFaces, throws) {
    const gameThrows = throws.map((thrown) => {
      const { faces, grade, score } = this.read(thrown);
      return { faces, grade, score };
    });
    return { ...book.check(luck, luckFaces, { gameThrows }), roll: this.text };
  }

  /** Without luck. It is taken from a sample if the dice can fall in too many ways. */
  chanceOfSuccess() {
    if (this.#chance !== null) return this.#chance;
    const mostThrows = Math.floor(MOST_DICE_TO_TRY / this.pool.length);
    const ways = this.pool.reduce((product, sides) => product * sides);
    const isExact = ways <= mostThrows;
    const throws = isExact ? this.#everyThrow() : this.#sampleOfThrows(mostThrows);
    const successes = throws.filter((faces) => isSuccess(this.read(faces).grade));
    this.#chance = { share: successes.length / throws.length, isExact };
    return this.#chance;
  }

  #everyThrow() {
    let throws = [[]];
    for (const sides of this.pool) {
      const faces = Array.from({ length: sides }, (_, place) => place + 1);
      throws = throws.flatMap((earlierFaces) => faces.map((face) => [...earlierFaces, face]));
    }
    return throws.map((drawn) => facesOfDrawn(this.#terms, drawn));
  }

  #sampleOfThrows(count) {
    const dice = new SeededDice(0);
    return Array.from({ length: count }, () => this.throwWith(dice));
  }
}

const rollByText = new Map();

/** Refuses a roll that is typed now, as the library would. */
export function validateTypedRoll(typed) {
  const text = typed.trim();
  if (text !== "") new TextRoll(text);
}

/** No text is null. Each roll is made once, so that a replay does not work out its chance again. */
export function parseVisitorRoll(typed) {
  const text = typed.trim();
  if (text === "") return null;
  if (!rollByText.has(text)) rollByText.set(text, new VisitorRoll(text));
  return rollByText.get(text);
}
