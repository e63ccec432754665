/** A roll such as "d20+5 >= 17 crit 20 fumble 1", or "12.5%". A check takes the text itself. */
export class TextRoll {
    /**
     * @param {string} text
     * @param {ParsedRoll} [parsed] For the port's own use: the text as it was read already.
     */
    constructor(text: string, parsed?: ParsedRoll);
    /** @private */
    private parsed;
    /** @readonly The sides of each die; 3 for a dF. */
    readonly pool: number[];
    /** @readonly */
    readonly targets: number[];
    /** @readonly Whether low totals are good. */
    readonly isUnder: boolean;
    /** @readonly Whether it is a chance, whose dice mean nothing to a player and are never shown. */
    readonly isChance: boolean;
    /**
     * What one throw comes to, without luck.
     * @param {number[]} thrown One face for each of `pool`. A dF shows -1, 0 or 1.
     * @returns {TextThrow}
     */
    read(thrown: number[]): TextThrow;
}
import type { TextThrow } from "./types.mjs";
import type { ParsedRoll } from "./notation.mjs";
