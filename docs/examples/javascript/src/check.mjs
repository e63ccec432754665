// One check, in the eight steps of the specification (#check). After the steps come the tallies.

import { findPlayedLevel } from "./charm.mjs";
import { sortNumbers, validateFaces } from "./dice.mjs";
import { countGameThrows, pickGameThrow } from "./game-roll.mjs";
import { parseRoll } from "./notation.mjs";
import { findPattern, isDouble, isSequence } from "./patterns.mjs";
import { GRADES, HIGHEST_LEVEL, LOWEST_LEVEL, findBand, isGrade, isSuccess, limitGrade } from "./scale.mjs";
import { DEFAULT_DIFFICULTY } from "./terms.mjs";
import { TextRoll } from "./text-roll.mjs";
import { LuckError, invalidRequest } from "./validation.mjs";

/** @import { Check, Die, Direction, Effect, Every, GameThrow, Grade } from "./types.mjs" */
/** @import { Luck, Step, Tables, Terms } from "./types.mjs" */

/** @typedef {Required<Terms>} FullTerms */

const INDEX_OF_DIE = { low: 0, middle: 1, high: 2 };

/**
 * @param {Tables} tables
 * @param {Luck} luck
 * @param {number[]} faces
 * @param {FullTerms} terms
 * @returns {Check}
 */
export function resolveCheck(tables, luck, faces, terms) {
  const check = new Resolution(tables, luck, terms.charm);
  const result = check.result;
  result.difficulty = terms.difficulty;
  result.modifier = terms.modifier;
  result.roll = terms.roll;

  const pool = check.narrate();
  result.faces = validateFaces(faces, pool, tables.die_types);
  if (pool.length > 0) {
    check.findThrownPattern();
    check.gradeDice(terms);
    check.applyPattern();
  }
  check.advanceOmen();
  check.saveTallies();
  return result;
}

/**
 * Steps 1 and 3 alone, neither of which looks at a face. Their tally ticks are discarded (#preview).
 * @param {Tables} tables
 * @param {Luck} luck
 * @param {number[]} influencedBy
 * @param {number} charm
 */
export function lookAhead(tables, luck, influencedBy, charm) {
  const check = new Resolution(tables, luck, charm);
  const dice = [...check.narrate()];
  const kept = check.isNarrated ? null : check.chooseDie(influencedBy);
  const gameThrows = kept === null ? 0 : countGameThrows(check.row, kept);
  return { dice, kept, gameThrows, playedLevel: check.playedLevel };
}

/**
 * The tallies that step 1 ticks, if it narrates even with every tally at 0. Otherwise null (#preview).
 * @param {Tables} tables
 * @param {Luck} luck
 * @param {number} charm
 */
export function talliesOfNarration(tables, luck, charm) {
  const check = new Resolution(tables, { ...luck, tallies: {} }, charm);
  check.narrate();
  return check.isNarrated ? [...check.tallies.ticked] : null;
}

/**
 * @param {number} shift
 * @param {Direction} direction
 */
function goesToward(shift, direction) {
  return direction === "up" ? shift > 0 : shift < 0;
}

/**
 * The throws of a roll as text are bare faces. Any others come with their grades.
 * @param {string | null} roll
 * @param {GameThrow[] | number[][]} throws
 * @returns {GameThrow[]}
 */
function withGrades(roll, throws) {
  if (roll === null) return /** @type {GameThrow[]} */ (throws);
  const textRoll = new TextRoll(roll, parseRoll(roll));
  return Array.from(/** @type {number[][]} */ (throws), (faces) => textRoll.read(faces));
}

/** A check in progress. */
class Resolution {
  /**
   * @param {Tables} tables
   * @param {Luck} luck
   * @param {number} charm
   */
  constructor(tables, luck, charm) {
    this.tables = tables;
    this.before = luck;
    this.level = luck.level;
    this.playedLevel = findPlayedLevel(tables, luck.level, charm);
    // The rows are taken once: a shift during the check does not change them.
    this.row = tables.levels[this.playedLevel];
    this.ownRow = tables.levels[luck.level];
    this.isNarrated = false;
    this.tallies = new Tallies(tables, luck);
    /** @type {number[]} The low, middle and high dice. */
    this.dice = [];
    /** @type {Check} */
    this.result = {
      grade: "failure", // Every path through the steps replaces this.
      natural: null,
      faces: [],
      kept: null,
      face: null,
      value: null,
      pattern: null,
      shift: 0,
      omen_shift: null,
      events: [],
      luck: { ...luck, pool: [...luck.pool], omen: luck.omen && { ...luck.omen } },
      before: luck,
      difficulty: DEFAULT_DIFFICULTY,
      modifier: 0,
      charm,
      played_level: this.playedLevel,
      roll: null,
      game_throws: [],
      game_counted: null,
      game_score: null,
      steps: [],
    };
    if (charm !== 0) this.record("charm", { before: this.level, after: this.playedLevel });
  }

  /** Step 1 (#narration). Returns the dice to throw. */
  narrate() {
    const { narration, escape } = this.row;
    if (!narration) return this.before.pool;
    this.isNarrated = this.tallies.tick(narration.every);
    if (!this.isNarrated) return this.before.pool;

    this.result.grade = narration.grade;
    this.result.events.push(narration.event);
    this.record("narration", { by: this.playedLevel, after: narration.grade, tally: narration.every });
    if (!escape) return [];
    const mayEscape = this.tallies.tick(escape.every);
    return mayEscape ? this.before.pool : [];
  }

  /** Step 2 (#pattern). */
  findThrownPattern() {
    const match = findPattern(this.tables, this.before, this.result.faces);
    const escape = this.row.escape;
    let pattern = match.pattern;
    if (escape) {
      if (!this.allowsEscape(pattern, escape.direction)) pattern = null;
      this.record("escape", { by: this.level, before: match.pattern, after: pattern, tally: escape.every });
    }
    if (pattern) this.record("pattern", { by: pattern, before: this.result.faces, after: match.dice });
    this.dice = match.dice;
    this.result.pattern = pattern;
  }

  /**
   * #escape
   * @param {string | null} pattern
   * @param {Direction} direction
   */
  allowsEscape(pattern, direction) {
    if (pattern === null || isDouble(pattern)) return false;
    return goesToward(this.tables.patterns[pattern].shift, direction);
  }

  /**
   * Steps 3 to 5.
   * @param {FullTerms} terms
   */
  gradeDice(terms) {
    // An escape throw keeps no die. An ignored roll keeps none either, but its pulls still tick.
    const kept = this.row.escape ? null : this.chooseDie(terms.influencedBy);
    const pattern = this.result.pattern;
    const instead = pattern === null ? null : this.tables.patterns[pattern].instead;
    if (instead) {
      this.result.grade = instead;
      this.result.events = []; // Drops the narrated event of an escape throw.
      this.record("ignored-roll", { by: pattern, after: instead });
      return;
    }
    if (kept === null) return;

    const face = this.dice[INDEX_OF_DIE[kept]];
    this.result.kept = kept;
    this.result.face = face;
    this.record("keep", { before: this.dice, after: kept });
    const value = this.adjustValue(kept, face + terms.modifier);
    this.result.value = value;
    if (terms.roll !== null || terms.gameThrows !== null) {
      this.result.natural = this.gradeGameThrows(kept, terms);
    } else {
      this.result.natural = this.gradeValue(value, terms);
    }
    this.result.grade = this.result.natural;
    this.applyFaceClause(face);
  }

  /**
   * Step 3 (#keep).
   * @param {number[]} influencedBy
   * @returns {Die}
   */
  chooseDie(influencedBy) {
    const candidates = [{ ruling: "pull", level: this.playedLevel, pull: this.row.keep }];
    // The order changes no outcome. The Python library records these steps by ascending level.
    for (const level of new Set(sortNumbers(influencedBy))) {
      candidates.push({ ruling: "companions", level, pull: this.tables.levels[level].companions });
    }
    /** @type {Set<Die>} */
    const pulledToward = new Set();
    for (const { ruling, level, pull } of candidates) {
      if (!pull) continue;
      const fires = this.tallies.tick(pull.every);
      if (!fires) continue;
      pulledToward.add(pull.die);
      this.record(ruling, { by: level, after: pull.die, tally: pull.every });
    }
    // Opposing pulls cancel out, however many pull each way.
    if (pulledToward.size !== 1) return "middle";
    const [die] = pulledToward;
    return die;
  }

  /**
   * Step 4 (#adjust).
   * @param {Die} kept
   * @param {number} value
   */
  adjustValue(kept, value) {
    const adjust = this.row.adjust;
    if (!adjust || adjust.kept !== kept) return value;
    const otherFace = this.dice[INDEX_OF_DIE[adjust.by]];
    const adjusted = value + adjust.times * otherFace;
    this.record("adjust", { by: this.playedLevel, before: value, after: adjusted });
    return adjusted;
  }

  /**
   * Step 4 (#grader).
   * @param {number} value
   * @param {FullTerms} terms
   */
  gradeValue(value, { grader, difficulty }) {
    const natural = grader ? grader(value, difficulty) : findBand(this.tables.margins, value - difficulty);
    if (!isGrade(natural)) throw invalidRequest(`A grader must return one of ${GRADES.join(", ")}.`);
    this.record("grader", { before: value, after: natural });
    return /** @type {Grade} */ (natural);
  }

  /**
   * Step 4 (#game-roll).
   * @param {Die} kept
   * @param {FullTerms} terms
   */
  gradeGameThrows(kept, { roll, gameThrows }) {
    const needed = countGameThrows(this.row, kept);
    const used = withGrades(roll, (gameThrows ?? []).slice(0, needed));
    if (used.length < needed) {
      const message = `This check needs ${needed} of the game's throws, but got ${used.length}.`;
      throw new LuckError("more_throws_needed", message);
    }
    const counted = pickGameThrow(used, kept);
    const natural = used[counted].grade;
    this.result.game_throws = used.map((gameThrow) => [...gameThrow.faces]);
    this.result.game_counted = counted;
    this.result.game_score = used[counted].score ?? null;
    this.record("game-roll", { before: needed, after: natural });
    return natural;
  }

  /**
   * Step 5 (#face-clause).
   * @param {number} keptFace
   */
  applyFaceClause(keptFace) {
    const clause = this.row.on_face;
    if (!clause) return;
    const faces = this.tables.options.any_die ? this.result.faces : [keptFace];
    if (!faces.includes(clause.face)) return;
    this.applyEffect(clause.always, "face-clause", this.playedLevel, null);
    const fires = this.tallies.tick(clause.every);
    if (fires) this.applyEffect(clause.then, "face-clause", this.playedLevel, clause.every);
  }

  /** Steps 6 and 7. */
  applyPattern() {
    const { pattern, natural } = this.result;
    if (pattern === null) return;
    const entry = this.tables.patterns[pattern];
    this.result.events.push(...entry.events);
    let tallyFired = false;
    if (natural !== null) {
      tallyFired = this.applyPatternClause(pattern);
      const event = entry.naturally[natural];
      if (event) {
        this.result.events.push(event);
        this.record("naturally", { by: pattern, before: natural, after: event });
      }
    }
    this.shiftLuck(pattern, tallyFired);
  }

  /**
   * Step 6 (#pattern-clause). Returns whether the pattern has a tally, and it fired.
   * @param {string} pattern
   */
  applyPatternClause(pattern) {
    const entry = this.tables.patterns[pattern];
    const kind = isSuccess(this.result.grade) ? "success" : "failure";
    if (entry.still !== null && entry.still !== kind) return false;
    const fires = this.tallies.tick(entry.every);
    if (!fires) return false;
    this.applyEffect(entry.then, "pattern-clause", pattern, entry.every);
    return entry.every !== null;
  }

  /**
   * Step 7 (#shift).
   * @param {string} pattern
   * @param {boolean} tallyFired
   */
  shiftLuck(pattern, tallyFired) {
    const entry = this.tables.patterns[pattern];
    this.result.shift = entry.shift;
    if (this.tables.options.reverse_sequences && isSequence(pattern) && tallyFired) {
      const reversed = 0 - entry.shift; // A bare minus would turn 0 into a negative zero.
      this.result.shift = reversed;
      this.record("reverse-sequences", { by: pattern, before: entry.shift, after: reversed, tally: entry.every });
    }
    if (this.result.shift === 0) return;
    if (this.isShiftBarred(pattern)) {
      this.record("barred-shift", { by: this.level, before: this.result.shift, after: 0 });
      this.result.shift = 0;
    } else {
      this.moveLevel("shift", pattern, this.result.shift);
    }
  }

  /**
   * #barred-shift
   * @param {string} pattern
   */
  isShiftBarred(pattern) {
    const { only_shifts: direction, sequences_need: neededFaces } = this.ownRow;
    if (direction !== null && !goesToward(this.result.shift, direction)) return true;
    if (!isSequence(pattern) || neededFaces.length === 0) return false;
    return !neededFaces.some((face) => this.dice.includes(face));
  }

  /** Step 8 (#omen). */
  advanceOmen() {
    const omen = this.before.omen;
    if (omen === null) return;
    if (this.ownRow.escape) {
      this.record("omen-waits", { by: this.level, before: omen.due, after: omen.due });
    } else if (omen.due > 1) {
      this.result.luck.omen = { shift: omen.shift, due: omen.due - 1 };
      this.record("omen-nears", { before: omen.due, after: omen.due - 1 });
    } else {
      this.result.luck.omen = null;
      this.result.omen_shift = omen.shift;
      this.moveLevel("omen", null, omen.shift);
    }
  }

  saveTallies() {
    const newLevel = this.result.luck.level;
    if (this.tables.options.restart_tallies && newLevel !== this.level) {
      this.tallies.restartLevelTallies();
      this.record("restart-tallies", { before: this.level, after: newLevel });
    }
    this.result.luck.tallies = this.tallies.counts();
  }

  /**
   * #grades
   * @param {Effect | null} effect
   * @param {string} ruling
   * @param {Step["by"]} by
   * @param {Every} tally
   */
  applyEffect(effect, ruling, by, tally) {
    if (!effect) return;
    const before = this.result.grade;
    const after = limitGrade(before, effect);
    this.result.grade = after;
    this.result.events.push(...effect.events);
    if (after === before) this.result.events.push(...effect.already);
    this.record(ruling, { by, before, after, tally });
  }

  /**
   * #ends
   * @param {string} ruling
   * @param {Step["by"]} by
   * @param {number} shift
   */
  moveLevel(ruling, by, shift) {
    const before = this.result.luck.level;
    const unclamped = before + shift;
    const after = Math.max(LOWEST_LEVEL, Math.min(unclamped, HIGHEST_LEVEL));
    this.result.luck.level = after;
    this.record(ruling, { by, before, after });
    if (after !== unclamped) this.record("ends", { by, before: unclamped, after });
  }

  /**
   * Records a clause that applied (#steps). A port that explains nothing can leave these calls out.
   * @param {string} ruling
   * @param {Partial<Step>} details
   */
  record(ruling, { by = null, before = null, after = null, tally = null }) {
    this.result.steps.push({ ruling, by, before, after, tally });
  }
}

/** The "every sixth time" counters, during one check (#tallies). */
class Tallies {
  /**
   * @param {Tables} tables
   * @param {Luck} luck
   */
  constructor(tables, luck) {
    this.tables = tables;
    this.before = new Map(Object.entries(luck.tallies));
    this.after = new Map(this.before);
    /** @type {Set<string>} */
    this.ticked = new Set();
  }

  /**
   * Ticks a tally, and says whether it fires. A clause that names none always fires.
   * @param {Every} name
   */
  tick(name) {
    if (name === null) return true;
    this.ticked.add(name);
    // Count from the value before the check, so that a tally shared by two clauses ticks only once.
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

  /** The counts, in the form of `Luck.tallies`. */
  counts() {
    return Object.fromEntries(this.after);
  }
}
