// Results explained in words. Every sentence comes from the catalogue (#wording).

import { chanceText } from "./chance.mjs";
import { poolText } from "./dice.mjs";
import { previewLines } from "./explain-preview.mjs";
import { parseRoll } from "./notation.mjs";
import { Rulebook } from "./rulebook.mjs";
import { TextRoll } from "./text-roll.mjs";
import { invalidRequest, isListOf, isObject, validateOptions } from "./validation.mjs";
import { MEANINGS, Wording, paragraph, signed } from "./wording.mjs";

/** @import { Amount, Check, FortuneRoll, Preview, Step, Tables, VaneReading } from "./types.mjs" */

/** @typedef {Check | Amount | Preview | VaneReading | FortuneRoll} Explainable */

/**
 * @typedef {object} ExplainOptions
 * @property {boolean} [secret] For a player who is not to know their luck: no level, tally or shift.
 * @property {Wording | null} [wording] A translation.
 * @property {string | null} [roller] The name of who rolled.
 * @property {string[]} [touched] The names of those whom the events touch as well.
 */

const DEFAULT_WORDING = /* @__PURE__ */ new Wording();

// Control characters, line separators, the marks that reverse all text after them, and lone
// surrogates. Under the u flag the halves of an emoji are one character, and do not match.
const UNSAFE_CHARACTER = /[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]/gu;

/**
 * What happened and why, in a few lines of plain text. Escape it before it goes into HTML.
 * @param {Rulebook} book The one that gave the result.
 * @param {Explainable} result
 * @param {ExplainOptions} [options]
 */
export function explain(book, result, options = {}) {
  if (!(book instanceof Rulebook)) throw invalidRequest("explain needs a Rulebook as its first argument.");
  const { secret, words, roller, touched } = validateExplainOptions(options);
  const lines = resultLines(book.tables, result, secret, words);
  if (roller !== null) lines[0] = escapeLine(words.say("party.roller", { name: roller, result: lines[0] }));
  if (touched.length > 0) lines.push(escapeLine(words.say("party.touched", { names: words.items(touched) })));
  return lines.join("\n");
}

/** @param {ExplainOptions} options */
function validateExplainOptions(options) {
  const given = validateOptions(options, ["secret", "wording", "roller", "touched"], "explain");
  const { secret = false, roller = null, touched = [] } = given;
  const words = given.wording ?? DEFAULT_WORDING;
  if (typeof secret !== "boolean") throw invalidRequest("secret must be true or false.");
  if (!(words instanceof Wording)) throw invalidRequest("wording must come from new Wording(translation).");
  if (roller !== null && typeof roller !== "string") throw invalidRequest("roller must be a name.");
  if (!isListOf(touched, (name) => typeof name === "string")) throw invalidRequest("touched must be a list of names.");
  return { secret, words, roller, touched };
}

/**
 * Results are plain JSON, so their kinds are told apart by their keys.
 * @param {Tables} tables
 * @param {Explainable} result
 * @param {boolean} secret
 * @param {Wording} words
 */
function resultLines(tables, result, secret, words) {
  if (isObject(result)) {
    if ("before" in result) return checkAndEventLines(tables, result, secret, words);
    if ("total" in result) return [escapeLine(amountLine(result, secret, words))];
    if ("countdowns" in result) return previewLines(tables, result, secret, words).map(escapeLine);
    if ("throws" in result) return vaneLines(tables, result, secret, words).map(escapeLine);
    if ("outcome" in result) return fortuneLines(tables, result, words);
  }
  throw invalidRequest("explain takes a check, an amount, a preview, a vane reading or a fortune roll.");
}

/**
 * @param {Tables} tables
 * @param {Check} result
 * @param {boolean} secret
 * @param {Wording} words
 */
function checkAndEventLines(tables, result, secret, words) {
  const paragraphs = secret ? secretCheckLines(result, words) : checkLines(tables, result, words);
  const lines = paragraphs.filter((line) => line !== "").map(escapeLine);
  for (const event of result.events) {
    lines.push(escapeLines(words.text(`event.${event}`, tables.events[event].text)));
  }
  return lines;
}

/**
 * @param {Amount} amount
 * @param {boolean} secret
 * @param {Wording} words
 */
function amountLine({ text, total, faces, throws, lowest }, secret, words) {
  if (faces.length === 0) return words.say("amount.fixed", { total });
  const sentences = [words.say("amount.total", { total, faces: words.items(faces), roll: text })];
  if (throws.length > 1 && !secret) {
    const key = lowest ? "amount.lowest" : "amount.highest";
    sentences.push(words.say(key, { count: throws.length, throws: words.throws(throws) }));
  }
  return paragraph(sentences);
}

/**
 * @param {Tables} tables
 * @param {VaneReading} reading
 * @param {boolean} secret
 * @param {Wording} words
 */
function vaneLines(tables, reading, secret, words) {
  const headline = vaneHeadline(reading, secret, words);
  const { omen, level } = reading.luck;
  if (omen === null || secret) return [headline];
  const key = tables.levels[level].escape ? "vane.omen_waits" : "vane.omen";
  return [headline, words.say(key, { shift: signed(omen.shift), count: omen.due, level: words.level(level) })];
}

/**
 * @param {VaneReading} reading
 * @param {boolean} secret
 * @param {Wording} words
 */
function vaneHeadline(reading, secret, words) {
  const count = reading.throws.length;
  const pool = poolText(reading.pool);
  if (count === 0) return words.say("vane.pending");
  if (reading.pattern === null) return words.say("vane.calm", { count, pool });
  if (secret) return words.say("secret.vane");
  return words.say("vane.turns", {
    pool,
    nth: words.ordinal(count),
    faces: words.items(reading.throws[count - 1]),
    pattern: words.pattern(reading.pattern),
  });
}

/**
 * @param {Tables} tables
 * @param {FortuneRoll} roll
 * @param {Wording} words
 */
function fortuneLines(tables, roll, words) {
  let key = roll.lowest ? "fortune.lowest" : "fortune.highest";
  if (roll.faces.length === 1) key = "fortune.one_die";
  const outcomeKey = `outcome.${roll.outcome}`;
  const headline = words.say(key, { outcome: words.say(outcomeKey), faces: words.items(roll.faces), face: roll.face });

  const row = tables.fortune.outcomes[roll.outcome];
  /** @type {Record<string, string>} */
  const meanings = {};
  for (const name of MEANINGS) meanings[name] = words.text(`${outcomeKey}.${name}`, row[name]);

  const lines = [escapeLine(capitalised(headline)), escapeLines(words.say("fortune.meaning", meanings))];
  if (roll.thrown_by) lines.push(escapeLine(whoThrows(roll.thrown_by, words)));
  return lines;
}

/**
 * @param {string} thrownBy
 * @param {Wording} words
 */
function whoThrows(thrownBy, words) {
  const key = `thrown_by.${thrownBy}`;
  if (words.has(key)) return words.say(key);
  // A house rule can name a thrower that the catalogue does not know.
  return words.say("fortune.thrown_by", { thrower: thrownBy.replace(/_/g, " ") });
}

// A check in words: a headline, why it has that grade, and how luck moved.

/**
 * @param {Tables} tables
 * @param {Check} result
 * @param {Wording} words
 * @returns {string[]} A line is "" if there is nothing to say.
 */
function checkLines(tables, result, words) {
  const explainer = new CheckExplainer(tables, result, words);
  const reasons = result.steps.map((step) => explainer.explainGrade(step));
  const moves = result.steps.map((step) => explainer.explainLuckChange(step));
  return [explainer.headline(), paragraph(reasons), paragraph(moves)];
}

/**
 * The same for a player who is not to know their luck.
 * @param {Check} result
 * @param {Wording} words
 */
function secretCheckLines(result, words) {
  const faces = countedGameFaces(result) ?? result.faces;
  const chance = thrownChance(result);
  let key = faces.length > 0 ? "secret.headline" : "secret.headline_no_roll";
  if (chance !== null) key = "secret.headline_chance";
  const headline = words.say(key, { grade: words.grade(result.grade), faces: words.items(faces), chance });
  return [capitalised(headline), paragraph([...textRollSentences(result, words), secretReason(result, words)])];
}

/**
 * @param {Check} result
 * @param {Wording} words
 */
function secretReason(result, words) {
  // Of the luck dice nothing more is told, since the die that was kept would give the level away.
  if (result.natural === null || !countedGameFaces(result)) return "";
  const natural = words.grade(result.natural);
  if (natural === words.grade(result.grade)) return "";
  return words.say("secret.game_overruled", { natural });
}

/**
 * The total and the targets of a roll as text, and any crit or fumble.
 * @param {Check} result
 * @param {Wording} words
 */
function textRollSentences(result, words) {
  const faces = countedGameFaces(result);
  if (!result.roll || faces === null) return [];
  const roll = new TextRoll(result.roll, parseRoll(result.roll)); // The result may be a stored one.
  if (roll.isChance) return [];
  const { total, natural_roll: natural, decided_by: decidedBy } = roll.read(faces);
  let key = roll.targets.length > 1 ? "check.game_targets" : "check.game_total";
  if (roll.isUnder) key += "_under";
  const sentences = [words.say(key, { total, target: roll.targets[0], targets: words.items(roll.targets) })];
  if (decidedBy !== "total") sentences.push(words.say(`check.game_${decidedBy}`, { natural }));
  return sentences;
}

/**
 * If the roll is a chance and was thrown, that chance in its plainest form. Its dice are never told.
 * @param {Check} result
 */
function thrownChance(result) {
  if (!result.roll || countedGameFaces(result) === null) return null;
  const { chance } = parseRoll(result.roll);
  return chance === null ? null : chanceText(chance);
}

/** @param {Check} result */
function countedGameFaces(result) {
  if (result.game_counted === null) return null;
  return result.game_throws[result.game_counted];
}

/** Each method returns a sentence, or "" if there is nothing to say. */
class CheckExplainer {
  /**
   * @param {Tables} tables
   * @param {Check} result
   * @param {Wording} words
   */
  constructor(tables, result, words) {
    this.tables = tables;
    this.result = result;
    this.words = words;
    // A result that release 1.2.0 stored has no played level.
    this.row = tables.levels[result.played_level ?? result.before.level];
    this.gameFaces = countedGameFaces(result);
    this.chance = thrownChance(result);
  }

  headline() {
    const { result, words } = this;
    let key = "check.headline";
    if (result.faces.length === 0) key = "check.headline_no_roll";
    if (this.gameFaces) key = "check.headline_game";
    if (this.chance !== null) key = "check.headline_chance";
    const sentence = words.say(key, {
      grade: words.grade(result.grade),
      faces: words.items(result.faces),
      game_faces: words.items(this.gameFaces ?? []),
      level: words.level(result.before.level),
      chance: this.chance,
    });
    return capitalised(sentence);
  }

  /** @param {Step} step */
  explainGrade(step) {
    switch (step.ruling) {
      case "charm":
        return this.charm(step);
      case "narration":
        return this.narration(step);
      case "escape":
        return this.escape(step);
      case "pattern":
        return this.tenAsZero(step);
      case "pull":
      case "companions":
        return this.pull(step);
      case "keep":
        return this.opposingPulls();
      case "grader":
        return this.keptDie();
      case "game-roll":
        return this.gameRoll();
      case "ignored-roll":
        return this.words.say("check.ignored");
      case "face-clause":
      case "pattern-clause":
        return this.gradeChange(step);
      default:
        return "";
    }
  }

  /** @param {Step} step */
  explainLuckChange(step) {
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
  charm(step) {
    const key = step.after === step.before ? "check.charm_idle" : "check.charm";
    return this.words.say(key, { charm: signed(this.result.charm), level: this.words.level(step.after) });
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
  tenAsZero(step) {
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

  opposingPulls() {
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
    const isScored = (result.game_score ?? null) !== null && result.kept !== "middle";
    let key = `check.game_${result.kept}`;
    if (isScored) key += "_scored";
    if (this.chance !== null) key = `check.chance_${result.kept}`;
    const whichThrow = words.say(key, {
      count: result.game_throws.length,
      throws: words.throws(result.game_throws),
      game_faces: words.items(this.gameFaces ?? []),
      grade: words.grade(result.natural),
    });
    return paragraph([whichThrow, ...textRollSentences(result, words)]);
  }

  /** @param {Step} step */
  gradeChange(step) {
    const words = this.words;
    const values = { before: words.grade(step.before), after: words.grade(step.after), nth: this.nth(step) };
    if (values.before === values.after) return ""; // Even two grades may have one name.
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
   * Whether the omen counts down next time depends on the level after the check.
   * @param {Step} step
   */
  pendingOmen(step) {
    const level = this.result.luck.level;
    if (this.tables.levels[level].escape) return this.words.say("omen.waits", { level: this.words.level(level) });
    return this.words.say("omen.nears", { count: step.after });
  }
}

// Formatting, and escaping users' text (#wording). HTML escaping is the host's job.

/** @param {string} sentence */
function capitalised(sentence) {
  // The u flag takes a whole letter, even one of two code units.
  return sentence.replace(/^./u, (letter) => letter.toUpperCase());
}

/**
 * Escapes whatever could control a terminal or start a new line, and nothing else.
 * @param {string} text
 */
function escapeLine(text) {
  return text.replace(UNSAFE_CHARACTER, escapeCharacter);
}

/**
 * Escapes a text that may have line breaks and tabs of its own, such as an event's.
 * @param {string} text
 */
function escapeLines(text) {
  const withPlainBreaks = text.replace(/\r\n/g, "\n");
  const trimmed = withPlainBreaks.replace(/^\n+|\n+$/g, "");
  return trimmed.replace(UNSAFE_CHARACTER, (character) => {
    if (character === "\n" || character === "\t") return character;
    return escapeCharacter(character);
  });
}

/** @param {string} character */
function escapeCharacter(character) {
  if (character === "\t") return "\\t";
  if (character === "\n") return "\\n";
  if (character === "\r") return "\\r";
  const code = character.charCodeAt(0);
  if (code <= 0xff) return `\\x${code.toString(16).padStart(2, "0")}`;
  return `\\u${code.toString(16)}`;
}
