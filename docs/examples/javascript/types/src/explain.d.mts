/**
 * What happened and why, in a few lines of plain text. Escape it before it goes into HTML.
 * @param {Rulebook} book The one that gave the result.
 * @param {Explainable} result
 * @param {ExplainOptions} [options]
 */
export function explain(book: Rulebook, result: Explainable, options?: ExplainOptions): string;
export type Explainable = Check | Amount | Preview | VaneReading | FortuneRoll;
export type ExplainOptions = {
    /**
     * For a player who is not to know their luck: no level, tally or shift.
     */
    secret?: boolean | undefined;
    /**
     * A translation.
     */
    wording?: Wording | null | undefined;
    /**
     * The name of who rolled.
     */
    roller?: string | null | undefined;
    /**
     * The names of those whom the events touch as well.
     */
    touched?: string[] | undefined;
};
import { Rulebook } from "./rulebook.mjs";
import type { Check } from "./types.mjs";
import type { Amount } from "./types.mjs";
import type { Preview } from "./types.mjs";
import type { VaneReading } from "./types.mjs";
import type { FortuneRoll } from "./types.mjs";
import { Wording } from "./wording.mjs";
