// A pool, thrown with Foundry's own dice.

/** @import { Check } from "../javascript/fortune-luck.mjs" */

/** @typedef {{pool: number[], roll: Roll, faces: number[]}} Throw */

/**
 * One Roll for the whole pool, and its faces in the pool's order.
 * @param {number[]} pool The sides of each die.
 * @param {boolean} allowInteractive Whether the user may type in the faces of real dice, and so see them.
 */
export async function throwPool(pool, allowInteractive) {
  const roll = new Roll(formulaOf(pool));
  await roll.evaluate({ allowInteractive });
  const faces = roll.dice.map((die) => Number(die.total));
  return { pool, roll, faces };
}

/** The dice of one check. If it has to be played again, what was thrown stands. */
export class CheckDice {
  /** @type {Throw[]} Those that the latest playing has asked for, in order. */
  #used = [];
  /** @type {Throw[]} Those left from an earlier playing. */
  #spare = [];

  /**
   * @param {boolean} allowInteractive
   * @param {boolean} isChance Whether the roll is one such as 12.5%, whose dice are never shown or typed in.
   */
  constructor(allowInteractive, isChance) {
    this.allowInteractive = allowInteractive;
    this.isChance = isChance;
  }

  startAgain() {
    this.#spare = [...this.#used, ...this.#spare];
    this.#used = [];
  }

  /** @param {number[]} pool */
  async facesOf(pool) {
    const spare = this.#spare.find((each) => formulaOf(each.pool) === formulaOf(pool));
    this.#spare = this.#spare.filter((each) => each !== spare);
    // The luck dice come first.
    const isHidden = this.isChance && this.#used.length > 0;
    const thrown = spare ?? (await throwPool(pool, this.allowInteractive && !isHidden));
    this.#used.push(thrown);
    return thrown.faces;
  }

  /**
   * The luck dice, and the game's throw that counted. To show the others would tell the luck.
   * @param {Check} result
   */
  async rollsToShow(result) {
    const [luckThrow, ...gameThrows] = this.#used;
    const { roll } = luckThrow ?? (await throwPool([], this.allowInteractive));
    if (this.isChance) return [roll];
    const counted = gameThrows.find((_, index) => index === result.game_counted);
    return counted ? [roll, counted.roll] : [roll];
  }
}

/** @param {number[]} pool */
function formulaOf(pool) {
  // A narrated check has no dice, but needs a Roll: a blind message without one is shown to its author.
  if (pool.length === 0) return "0";
  return pool.map((sides) => `1d${sides}`).join(" + ");
}
