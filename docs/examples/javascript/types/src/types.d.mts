export * from "./table-types.mjs";
/**
 * The name of a tally, or null for every time.
 */
export type Every = string | null;
/**
 * One character's state, as plain JSON. Save it whole.
 */
export type Luck = {
    level: number;
    /**
     * The sides of each die.
     */
    pool: number[];
    doubles: boolean;
    tallies: Record<string, number>;
    omen: {
        shift: number;
        due: number;
    } | null;
};
/**
 * One throw of a game's own dice, and the grade that the game gives it.
 */
export type GameThrow = {
    faces: number[];
    grade: Grade;
    /**
     * Decides between throws of equal grade. Higher is better.
     */
    score?: number | null | undefined;
};
/**
 * One throw of a roll as text.
 */
export type TextThrow = {
    faces: number[];
    total: number;
    /**
     * The worth of the first term that has dice.
     */
    natural_roll: number;
    grade: Grade;
    /**
     * What gave the grade.
     */
    decided_by: "total" | "crit" | "fumble";
    score: number;
};
/**
 * The terms of a check.
 */
export type Terms = {
    /**
     * 6 by default.
     */
    difficulty?: number | undefined;
    /**
     * Added to the kept die.
     */
    modifier?: number | undefined;
    /**
     * The levels of those whose luck reaches the roller.
     */
    influencedBy?: number[] | undefined;
    /**
     * Has this check played so many levels higher.
     */
    charm?: number | undefined;
    /**
     * Replaces the margins.
     */
    grader?: ((value: number, difficulty: number) => Grade) | null | undefined;
    /**
     * A game's own roll, such as "d20+5 >= 17" or "12.5%". Replaces the
     * difficulty, modifier and grader.
     */
    roll?: string | null | undefined;
    /**
     * With a roll, the faces of each throw.
     * Without one, throws that the game has graded itself.
     */
    gameThrows?: GameThrow[] | number[][] | null | undefined;
};
export type PlayTerms = Omit<Terms, "gameThrows">;
export type PreviewTerms = Pick<Terms, "influencedBy" | "charm">;
/**
 * A host's dice. It is called once for each throw.
 */
export type ThrowDice = (sides: number[]) => number[] | Promise<number[]>;
/**
 * A clause that applied. The specification lists them (#steps).
 */
export type Step = {
    ruling: string;
    by: number | string | null;
    before: any;
    after: any;
    tally: Every;
};
export type Check = {
    grade: Grade;
    /**
     * The grade before any clause changed it.
     */
    natural: Grade | null;
    faces: number[];
    kept: Die | null;
    /**
     * The face of the kept die.
     */
    face: number | null;
    value: number | null;
    pattern: string | null;
    shift: number;
    /**
     * The shift of the omen that came true, if one did.
     */
    omen_shift: number | null;
    events: string[];
    /**
     * The updated luck.
     */
    luck: Luck;
    before: Luck;
    difficulty: number;
    modifier: number;
    charm: number;
    played_level: number;
    /**
     * The text of the game's roll, if it has one.
     */
    roll: string | null;
    /**
     * The faces of each of the game's throws that was used.
     */
    game_throws: number[][];
    /**
     * The index of the one that counted.
     */
    game_counted: number | null;
    /**
     * The score of that throw, if it has one.
     */
    game_score?: number | null | undefined;
    steps: Step[];
};
export type Preview = {
    /**
     * The sides of each luck die.
     */
    dice: number[];
    kept: Die | null;
    /**
     * How often a game's own roll is thrown.
     */
    game_throws: number;
    /**
     * The ticks until each tally in force fires.
     */
    countdowns: Record<string, number>;
    played_level: number;
    charm: number;
    luck: Luck;
    influenced_by: number[];
};
export type AmountTerms = {
    /**
     * The check that the amount follows.
     */
    after?: Pick<Check, "kept" | "played_level"> | null | undefined;
    /**
     * For the roller, as with the damage of a trap.
     */
    lowerIsBetter?: boolean | undefined;
};
export type Amount = {
    text: string;
    total: number;
    /**
     * Those of the throw that counted.
     */
    faces: number[];
    throws: number[][];
    /**
     * Whether, of several throws, the lowest total counted and not the highest.
     */
    lowest: boolean;
};
export type SavedMember = {
    name: string;
    luck: Luck;
    companions: string[];
    alone?: boolean;
};
export type SavedParty = {
    format: string;
    version: number;
    rules?: string | Tables;
    seed?: string;
    draws?: number;
    members: SavedMember[];
};
export type VaneReading = {
    pattern: string | null;
    pool: number[];
    /**
     * Those that were used.
     */
    throws: number[][];
    throwsUsed: number;
    /**
     * The updated luck.
     */
    luck: Luck;
};
export type FortuneTerms = {
    /**
     * null means no stat, which differs from a stat of 0.
     */
    stat?: number | null | undefined;
    position?: number | undefined;
    /**
     * A key of the table `fortune.entities`, such as "crew".
     */
    entity?: string | null | undefined;
};
export type FortuneRoll = {
    faces: number[];
    /**
     * The face that was read.
     */
    face: number;
    /**
     * Whether the pool was empty, so that the lowest face was read.
     */
    lowest: boolean;
    outcome: string;
    entity: string | null;
    /**
     * Who throws for that entity.
     */
    thrown_by: string | null;
};
/**
 * A sentence, or one for each form of its count.
 */
export type Message = string | Record<string, string>;
/**
 * The shape of wording.json, and of a translation.
 */
export type Catalogue = {
    format?: string;
    version?: number;
    language?: string;
    about?: string | null;
    messages: Record<string, Message>;
};
import type { Grade } from "./table-types.mjs";
import type { Die } from "./table-types.mjs";
import type { Tables } from "./table-types.mjs";
