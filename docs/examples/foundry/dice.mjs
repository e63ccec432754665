// A pool, thrown with Foundry's own dice.

import { isBlind } from "./roll-mode.mjs";

/**
 * One Roll for the whole pool, and its faces in the pool's order.
 * @param {number[]} pool The sides of each die.
 * @param {string} mode
 */
export async function throwPool(pool, mode) {
  const roll = new Roll(formulaOf(pool));
  // Whoever types in the faces of real dice has seen them.
  await roll.evaluate({ allowInteractive: !isBlind(mode) });
  const faces = roll.dice.map((die) => Number(die.total));
  return { roll, faces };
}

/** The dice of one check. If it has to be played again, what was thrown stands. */
export class CheckDice {
  /** @type {{roll: Roll, faces: number[]}[]} */
  #thrown = [];
  /** @type {{roll: Roll, faces: number[]}[]} Those that the latest playing has asked for. */
  used = [];

  /** @param {string} mode */
  constructor(mode) {
    this.mode = mode;
  }

  startAgain() {
    this.used = [];
  }

  /** @param {number[]} pool */
  async facesOf(pool) {
    const unused = this.#thrown.filter((each) => !this.used.includes(each));
    let thrown = unused.find((each) => each.roll.formula === formulaOf(pool));
    if (thrown === undefined) {
      thrown = await throwPool(pool, this.mode);
      this.#thrown.push(thrown);
    }
    this.used.push(thrown);
    return thrown.faces;
  }
}

/** @param {number[]} pool */
function formulaOf(pool) {
  // A narrated check has no dice, but needs a Roll: a blind message without one is shown to its author.
  if (pool.length === 0) return "0";
  return pool.map((sides) => `1d${sides}`).join(" + ");
}
