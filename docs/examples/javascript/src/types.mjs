// The types of the inputs and the results. This file has no code.

export * from "./table-types.mjs";

/** @import { Die, Grade, Tables } from "./table-types.mjs" */

/** @typedef {string | null} Every The name of a tally, or null for every time. */

/**
 * @typedef {object} Luck One character's state, as plain JSON. Save it whole.
 * @property {number} level
 * @property {number[]} pool The sides of each die.
 * @property {boolean} doubles
 * @property {Record<string, number>} tallies
 * @property {{shift: number, due: number} | null} omen
 */

/**
 * @typedef {object} GameThrow One throw of a game's own dice, and the grade that the game gives it.
 * @property {number[]} faces
 * @property {Grade} grade
 * @property {number | null} [score] Decides between throws of equal grade. Higher is better.
 */

/**
 * @typedef {object} TextThrow One throw of a roll as text.
 * @property {number[]} faces
 * @property {number} total
 * @property {number} natural_roll The worth of the first term that has dice.
 * @property {Grade} grade
 * @property {"total" | "crit" | "fumble"} decided_by What gave the grade.
 * @property {number} score
 */

/**
 * @typedef {object} Terms The terms of a check.
 * @property {number} [difficulty] 6 by default.
 * @property {number} [modifier] Added to the kept die.
 * @property {number[]} [influencedBy] The levels of those whose luck reaches the roller.
 * @property {number} [charm] Has this check played so many levels higher.
 * @property {((value: number, difficulty: number) => Grade) | null} [grader] Replaces the margins.
 * @property {string | null} [roll] A game's own roll, such as "d20+5 >= 17" or "12.5%". Replaces the
 *   difficulty, modifier and grader.
 * @property {GameThrow[] | number[][] | null} [gameThrows] With a roll, the faces of each throw.
 *   Without one, throws that the game has graded itself.
 */

/**
 * @typedef {Omit<Terms, "gameThrows">} PlayTerms
 * @typedef {Pick<Terms, "influencedBy" | "charm">} PreviewTerms
 */

/**
 * @callback ThrowDice A host's dice. It is called once for each throw.
 * @param {number[]} sides The sides of each die. A dF is asked for as a d3.
 * @returns {number[] | Promise<number[]>} A face for each die, from 1 to its sides.
 */

/**
 * @typedef {object} Step A clause that applied. The specification lists them (#steps).
 * @property {string} ruling
 * @property {number | string | null} by
 * @property {any} before
 * @property {any} after
 * @property {Every} tally
 */

/**
 * @typedef {object} Check
 * @property {Grade} grade
 * @property {Grade | null} natural The grade before any clause changed it.
 * @property {number[]} faces
 * @property {Die | null} kept
 * @property {number | null} face The face of the kept die.
 * @property {number | null} value
 * @property {string | null} pattern
 * @property {number} shift
 * @property {number | null} omen_shift The shift of the omen that came true, if one did.
 * @property {string[]} events
 * @property {Luck} luck The updated luck.
 * @property {Luck} before
 * @property {number} difficulty
 * @property {number} modifier
 * @property {number} charm
 * @property {number} played_level
 * @property {string | null} roll The text of the game's roll, if it has one.
 * @property {number[][]} game_throws The faces of each of the game's throws that was used.
 * @property {number | null} game_counted The index of the one that counted.
 * @property {number | null} [game_score] The score of that throw, if it has one.
 * @property {Step[]} steps
 */

/**
 * @typedef {object} Preview
 * @property {number[]} dice The sides of each luck die.
 * @property {Die | null} kept
 * @property {number} game_throws How often a game's own roll is thrown.
 * @property {Record<string, number>} countdowns The ticks until each tally in force fires.
 * @property {number} played_level
 * @property {number} charm
 * @property {Luck} luck
 * @property {number[]} influenced_by
 */

/**
 * @typedef {object} AmountTerms
 * @property {Pick<Check, "kept" | "played_level"> | null} [after] The check that the amount follows.
 * @property {boolean} [lowerIsBetter] For the roller, as with the damage of a trap.
 */

/**
 * @typedef {object} Amount
 * @property {string} text
 * @property {number} total
 * @property {number[]} faces Those of the throw that counted.
 * @property {number[][]} throws
 * @property {boolean} lowest Whether, of several throws, the lowest total counted and not the highest.
 */

/**
 * @typedef {{name: string, luck: Luck, companions: string[], alone?: boolean}} SavedMember
 * @typedef {{format: string, version: number, rules?: string | Tables, seed?: string, draws?: number,
 *   members: SavedMember[]}} SavedParty
 */

/**
 * @typedef {object} VaneReading
 * @property {string | null} pattern
 * @property {number[]} pool
 * @property {number[][]} throws Those that were used.
 * @property {number} throwsUsed
 * @property {Luck} luck The updated luck.
 */

/**
 * @typedef {object} FortuneTerms
 * @property {number | null} [stat] null means no stat, which differs from a stat of 0.
 * @property {number} [position]
 * @property {string | null} [entity] A key of the table `fortune.entities`, such as "crew".
 */

/**
 * @typedef {object} FortuneRoll
 * @property {number[]} faces
 * @property {number} face The face that was read.
 * @property {boolean} lowest Whether the pool was empty, so that the lowest face was read.
 * @property {string} outcome
 * @property {string | null} entity
 * @property {string | null} thrown_by Who throws for that entity.
 */

/**
 * @typedef {string | Record<string, string>} Message A sentence, or one for each form of its count.
 * @typedef {{format?: string, version?: number, language?: string, about?: string | null,
 *   messages: Record<string, Message>}} Catalogue The shape of wording.json, and of a translation.
 */
