/** @import { Every, Luck, Tables } from "./types.mjs" */
export class Tallies {
    /**
     * @param {Tables} tables
     * @param {Luck} luck
     */
    constructor(tables: Tables, luck: Luck);
    tables: Tables;
    before: Map<string, number>;
    after: Map<string, number>;
    /**
     * Ticks a tally, and says whether it fires. A clause that names none always fires.
     * @param {Every} name
     */
    tick(name: Every): boolean;
    /** Clears every tally that a level names (#restart-tallies). */
    restartLevelTallies(): void;
    /** The counts, as a luck holds them. */
    counts(): {
        [k: string]: number;
    };
}
import type { Tables } from "./types.mjs";
import type { Every } from "./types.mjs";
import type { Luck } from "./types.mjs";
