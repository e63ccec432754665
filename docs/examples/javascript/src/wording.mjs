// The catalogue of sentences in one language, and filling one in (#wording).

import { ENGLISH } from "./english.mjs";
import { invalidRequest } from "./errors.mjs";
import { STANDARD } from "./standard.mjs";
import { PLACEHOLDER, readTranslation } from "./translations.mjs";
import { has, isObject, quote, readOptions } from "./values.mjs";

/** @import { Catalogue, Grade, Tables } from "./types.mjs" */

/** The sentences that `explain` tells results in. Its methods give their parts, unescaped. */
export class Wording {
  /**
   * @param {Catalogue} [translation] Any part of wording.json. What it leaves out stays in English.
   * @param {{tables?: Tables}} [options] Needed only to translate events that a house rule adds.
   */
  constructor(translation = ENGLISH, options = {}) {
    const { tables = STANDARD } = readOptions(options, ["tables"], "A Wording");
    if (!isObject(tables?.events)) throw invalidRequest("tables must be a whole set, such as book.tables.");
    const { language, messages } = readTranslation(translation, tables);
    this.language = language;
    /** @private */
    this.messages = messages;
  }

  /** @param {string} key */
  has(key) {
    return this.messages.has(key);
  }

  /**
   * One message, with its placeholders filled in.
   * @param {string} key
   * @param {Record<string, unknown>} [values]
   * @returns {string}
   */
  say(key, values = {}) {
    const message = this.messages.get(key);
    if (message === undefined) throw invalidRequest(`The wording has no message ${quote(key)}.`);
    const sentence = typeof message === "string" ? message : pickForm(message, String(values.count));
    return sentence.replace(PLACEHOLDER, (placeholder, name) => {
      if (values[name] === undefined) throw invalidRequest(`${quote(key)} needs a value for ${placeholder}.`);
      return String(values[name]);
    });
  }

  /**
   * A text that has no placeholders, such as an event's.
   * @param {string} key
   * @param {string} fromTheTables Used unless a translation replaces it.
   */
  text(key, fromTheTables) {
    return String(this.messages.get(key) ?? fromTheTables);
  }

  /** @param {number} level */
  level(level) {
    return this.say("level", { name: this.say(`level.${level}`), number: level });
  }

  /** @param {Grade | null} grade */
  grade(grade) {
    return this.say(`grade.${grade}`);
  }

  /** @param {number} count */
  ordinal(count) {
    return this.say("ordinal", { count });
  }

  /** @param {(number | string)[]} items */
  items(items) {
    return items.join(this.say("separator.items"));
  }

  /** @param {number[][]} throws */
  throws(throws) {
    return throws.map((faces) => this.items(faces)).join(this.say("separator.throws"));
  }

  /** @param {string} pattern A key of the table `patterns`. */
  pattern(pattern) {
    const [kind, name] = pattern.split(":");
    if (kind === "sequence") return this.say("pattern.sequence", { faces: name });
    if (kind === "triple") return this.say("pattern.triple", { face: name });
    const [face, side] = name.split("-");
    return this.say(`pattern.double_${side}`, { face });
  }
}

/**
 * The exact number wins, then the longest ending, such as `*11`, and then `other`.
 * @param {Record<string, string>} forms
 * @param {string} count
 */
function pickForm(forms, count) {
  if (has(forms, count)) return forms[count];
  for (let start = 0; start < count.length; start++) {
    const ending = `*${count.slice(start)}`;
    if (has(forms, ending)) return forms[ending];
  }
  return forms.other;
}

/** @param {number} number */
export function signed(number) {
  return number < 0 ? String(number) : `+${number}`;
}

/** @param {string} sentence */
export function capitalised(sentence) {
  // The u flag takes a whole letter, even one of two code units.
  return sentence.replace(/^./u, (letter) => letter.toUpperCase());
}
