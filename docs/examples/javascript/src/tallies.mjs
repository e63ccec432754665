// The "every sixth time" counters, during one check (#tallies).

/** @import { Every, Luck, Tables } from "./types.mjs" */

export class Tallies {
  /**
   * @param {Tables} tables
   * @param {Luck} luck
   */
  constructor(tables, luck) {
    this.tables = tables;
    this.before = new Map(Object.entries(luck.tallies));
    this.after = new Map(this.before);
  }

  /**
   * Ticks a tally, and says whether it fires. A clause that names none always fires.
   * @param {Every} name
   */
  tick(name) {
    if (name === null) return true;
    // Counting from before the check makes a tally that two clauses read tick once.
    const count = (this.before.get(name) ?? 0) + 1;
    if (count >= this.tables.tallies[name]) {
      this.after.delete(name);
      return true;
    }
    this.after.set(name, count);
    return false;
  }

  /** Clears every tally that a level names (#restart-tallies). */
  restartLevelTallies() {
    for (const row of Object.values(this.tables.levels)) {
      for (const clause of [row.narration, row.escape, row.keep, row.on_face, row.companions]) {
        if (clause?.every) this.after.delete(clause.every);
      }
    }
  }

  /** The counts, as a luck holds them. */
  counts() {
    return Object.fromEntries(this.after);
  }
}
