// A check in words: a headline, why it has that grade, and how luck moved.

import { capitalised, signed } from "./wording.mjs";

/** @import { Check, Step, Tables } from "./types.mjs" */
/** @import { Wording } from "./wording.mjs" */

/**
 * @param {Tables} tables
 * @param {Check} result
 * @param {Wording} words
 * @returns {string[]} A line is "" if there is nothing to tell.
 */
export function checkLines(tables, result, words) {
  const story = new Story(tables, result, words);
  const reasons = result.steps.map((step) => story.reasonForGrade(step));
  const moves = result.steps.map((step) => story.moveOfLuck(step));
  return [story.headline(), paragraph(reasons), paragraph(moves)];
}

/**
 * The same for a player who is not to know their luck.
 * @param {Check} result
 * @param {Wording} words
 */
export function secretCheckLines(result, words) {
  const faces = countedGameFaces(result) ?? result.faces;
  const key = faces.length > 0 ? "secret.headline" : "secret.headline_no_roll";
  const headline = words.say(key, { grade: words.grade(result.grade), faces: words.items(faces) });
  return [capitalised(headline), secretReason(result, words)];
}

/**
 * @param {Check} result
 * @param {Wording} words
 */
function secretReason(result, words) {
  if (result.natural === null) return "";
  const isOverruled = result.grade !== result.natural;
  if (countedGameFaces(result)) {
    if (!isOverruled) return "";
    return words.say("secret.game_overruled", { natural: words.grade(result.natural) });
  }
  // A value that the level adjusted would give that level away.
  if (result.steps.some((step) => step.ruling === "adjust")) return "";
  const key = isOverruled ? "secret.value_overruled" : "secret.value";
  return words.say(key, { value: result.value, difficulty: result.difficulty });
}

/** @param {Check} result */
function countedGameFaces(result) {
  if (result.game_counted === null) return null;
  return result.game_throws[result.game_counted];
}

/** @param {string[]} sentences */
function paragraph(sentences) {
  return sentences.filter((sentence) => sentence !== "").join(" ");
}

/** Each method gives a sentence, or "" if there is nothing to tell. */
class Story {
  /**
   * @param {Tables} tables
   * @param {Check} result
   * @param {Wording} words
   */
  constructor(tables, result, words) {
    this.tables = tables;
    this.result = result;
    this.words = words;
    this.row = tables.levels[result.before.level];
    this.gameFaces = countedGameFaces(result);
  }

  headline() {
    const { result, words } = this;
    let key = "check.headline";
    if (result.faces.length === 0) key = "check.headline_no_roll";
    if (this.gameFaces) key = "check.headline_game";
    const sentence = words.say(key, {
      grade: words.grade(result.grade),
      faces: words.items(result.faces),
      game_faces: words.items(this.gameFaces ?? []),
      level: words.level(result.before.level),
    });
    return capitalised(sentence);
  }

  /** @param {Step} step */
  reasonForGrade(step) {
    switch (step.ruling) {
      case "narration":
        return this.narration(step);
      case "escape":
        return this.escape(step);
      case "pattern":
        return this.rereading(step);
      case "pull":
      case "companions":
        return this.pull(step);
      case "keep":
        return this.rivalPulls();
      case "grader":
        return this.keptDie();
      case "game-roll":
        return this.gameRoll();
      case "ignored-roll":
        return this.words.say("check.ignored");
      case "face-clause":
      case "pattern-clause":
        return this.overruling(step);
      default:
        return "";
    }
  }

  /** @param {Step} step */
  moveOfLuck(step) {
    switch (step.ruling) {
      case "pattern":
        return this.pattern(step);
      case "reverse-sequences":
        return this.words.say("check.reversed");
      case "barred-shift":
        return this.words.say("check.barred", { shift: signed(step.before) });
      case "shift":
        return this.movement("shift", this.result.shift, step);
      case "omen":
        return this.movement("omen", this.result.omen_shift ?? 0, step);
      case "omen-nears":
      case "omen-waits":
        return this.pendingOmen(step);
      case "restart-tallies":
        return this.words.say("check.restart");
      default:
        return "";
    }
  }

  /** @param {Step} step */
  nth(step) {
    if (step.tally === null) return "";
    return this.words.ordinal(this.tables.tallies[step.tally]);
  }

  /** @param {Step} step */
  narration(step) {
    if (step.tally) return this.words.say("check.narrated", { nth: this.nth(step) });
    const escapeTally = this.row.escape?.every;
    if (!escapeTally || this.result.faces.length > 0) return "";
    const count = this.tables.tallies[escapeTally] - this.result.luck.tallies[escapeTally];
    return this.words.say("check.escape_wait", { count });
  }

  /** @param {Step} step */
  escape(step) {
    const ending = step.after ? "found" : "missed";
    return this.words.say(`check.escape_${this.row.escape?.direction}_${ending}`);
  }

  /** @param {Step} step */
  rereading(step) {
    if (!step.after.includes(0)) return "";
    return this.words.say("check.reread", { faces: this.words.items(step.after) });
  }

  /** @param {Step} step */
  pull(step) {
    if (this.result.kept === null) return "";
    const values = { toward: this.words.say(`toward.${step.after}`), nth: this.nth(step) };
    if (step.ruling === "companions") {
      const key = step.tally ? "check.companion_nth" : "check.companion";
      return this.words.say(key, { ...values, level: this.words.level(Number(step.by)) });
    }
    if (step.tally === null) return "";
    return this.words.say("check.pull", values);
  }

  rivalPulls() {
    const pulls = this.result.steps.filter((step) => ["pull", "companions"].includes(step.ruling));
    const pulledToward = new Set(pulls.map((step) => step.after));
    if (pulledToward.size < 2) return "";
    return this.words.say("check.pulls_cancel");
  }

  keptDie() {
    const { result, words } = this;
    let key = "check.kept";
    /** @type {Record<string, unknown>} */
    const values = {
      die: words.say(`die.${result.kept}`),
      face: result.face,
      value: result.value,
      difficulty: result.difficulty,
      grade: words.grade(result.natural),
    };
    if (result.modifier !== 0) {
      key += "_modified";
      values.modifier = signed(result.modifier);
    }
    const adjusting = result.steps.find((step) => step.ruling === "adjust");
    if (adjusting) {
      key += "_adjusted";
      values.adjustment = signed(adjusting.after - adjusting.before);
      values.other_die = words.say(`die.${this.row.adjust?.by}`);
    }
    return words.say(key, values);
  }

  gameRoll() {
    const { result, words } = this;
    return words.say(`check.game_${result.kept}`, {
      count: result.game_throws.length,
      throws: words.throws(result.game_throws),
      game_faces: words.items(this.gameFaces ?? []),
      grade: words.grade(result.natural),
    });
  }

  /** @param {Step} step */
  overruling(step) {
    if (step.after === step.before) return "";
    const words = this.words;
    const values = { before: words.grade(step.before), after: words.grade(step.after), nth: this.nth(step) };
    if (step.ruling === "face-clause") {
      let key = step.tally ? "check.face_nth" : "check.face";
      if (this.gameFaces) key += "_game";
      return words.say(key, { ...values, face: this.row.on_face?.face });
    }
    const key = step.tally ? "check.pattern_clause_nth" : "check.pattern_clause";
    return words.say(key, { ...values, pattern: words.pattern(String(step.by)) });
  }

  /** @param {Step} step */
  pattern(step) {
    const key = this.gameFaces ? "check.pattern_game" : "check.pattern";
    return this.words.say(key, { pattern: this.words.pattern(String(step.by)) });
  }

  /**
   * @param {"shift" | "omen"} cause
   * @param {number} shift
   * @param {Step} step
   */
  movement(cause, shift, step) {
    const values = { count: Math.abs(shift), level: this.words.level(step.after) };
    if (step.after === step.before) return this.words.say(`${cause}.stays`, values);
    let key = shift > 0 ? `${cause}.rises` : `${cause}.falls`;
    if (step.after !== step.before + shift) key += "_to_end";
    return this.words.say(key, values);
  }

  /**
   * What lies ahead depends on the level that the check ends at.
   * @param {Step} step
   */
  pendingOmen(step) {
    const level = this.result.luck.level;
    if (this.tables.levels[level].escape) return this.words.say("omen.waits", { level: this.words.level(level) });
    return this.words.say("omen.nears", { count: step.after });
  }
}
