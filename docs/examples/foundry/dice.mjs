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

/** @param {number[]} pool */
function formulaOf(pool) {
  // A narrated check has no dice, but needs a Roll: a blind message without one is shown to its author.
  if (pool.length === 0) return "0";
  return pool.map((sides) => `1d${sides}`).join(" + ");
}
