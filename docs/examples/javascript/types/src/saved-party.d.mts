/**
 * @param {SavedMember[]} members
 * @param {Tables | null} tables
 * @param {SeededDice | null} dice
 * @returns {SavedParty}
 */
export function writeSavedParty(members: SavedMember[], tables: Tables | null, dice: SeededDice | null): SavedParty;
/**
 * Takes a saved party apart. The lucks and the companions are left for a Party to validate.
 * @param {SavedParty} saved
 */
export function readSavedParty(saved: SavedParty): {
    lucks: Map<string, Luck>;
    companions: Map<string, string[]>;
    loners: string[];
    tables: Tables | null;
    dice: SeededDice | null;
};
import type { SavedMember } from "./types.mjs";
import type { Tables } from "./types.mjs";
import { SeededDice } from "./dice.mjs";
import type { SavedParty } from "./types.mjs";
import type { Luck } from "./types.mjs";
