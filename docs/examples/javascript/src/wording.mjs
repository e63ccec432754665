// The catalogue of sentences in one language: filling one in, and validating a translation (#wording).
// A translation is only ever data: nothing in it is run.

import { ENGLISH } from "./english.mjs";
import { STANDARD } from "./standard.mjs";
import {
  has,
  invalidRequest,
  isName,
  isObject,
  isText,
  quote,
  validateOptions,
  withoutUndefined,
} from "./validation.mjs";

/** @import { Catalogue, Grade, Message, Tables } from "./types.mjs" */

const PLACEHOLDER = /\{([a-z_]+)\}/g;
/** The texts of a fortune roll's outcome. */
export const MEANINGS = /** @type {const} */ (["for_roller", "how_much", "how_good"]);

// Anything in braces, and any brace without its partner.
const BRACES = /\{[^{}]*\}?|\}/g;
const FORM_KEY = /^(other|\*?[0-9]+)$/;
const MAX_SENTENCE_LENGTH = 2000;

/** The sentences that `explain` uses. The methods return unescaped text. */
export class Wording {
  /**
   * @param {Catalogue} [translation] Any part of wording.json. What it leaves out stays in English.
   * @param {{tables?: Tables}} [options] Needed only to translate events that a house rule adds.
   */
  constructor(translation = ENGLISH, options = {}) {
    const { tables = STANDARD } = validateOptions(options, ["tables"], "A Wording");
    if (!isObject(tables?.events)) throw invalidRequest("tables must be a complete set, such as book.tables.");
    const { language, messages } = validateTranslation(translation, tables);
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

/** @param {number} number */
export function signed(number) {
  return number < 0 ? String(number) : `+${number}`;
}

/** @param {string[]} sentences */
export function paragraph(sentences) {
  return sentences.filter((sentence) => sentence !== "").join(" ");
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

/**
 * Validates a translation, and returns its language and messages. Missing messages fall back to English.
 * @param {Catalogue} translation
 * @param {Tables} tables
 */
function validateTranslation(translation, tables) {
  const given = validateOptions(translation, ["format", "version", "language", "about", "messages"], "A translation");
  const { format = ENGLISH.format, version = ENGLISH.version, language = "und", about = null } = given;
  if (format !== ENGLISH.format) throw invalidRequest(`A translation's format must be ${ENGLISH.format}.`);
  if (version !== ENGLISH.version) throw invalidRequest(`A translation's version must be ${ENGLISH.version}.`);
  if (!isName(language)) throw invalidRequest('The language of a translation must be a string such as "de".');
  if (about !== null) validateText(about, "about");
  if (!isObject(given.messages)) throw invalidRequest("A translation needs messages: an object of sentences.");

  const textKeys = [...keysOfTexts(STANDARD), ...keysOfTexts(tables)];
  const messages = new Map(Object.entries(ENGLISH.messages));
  for (const [key, message] of Object.entries(withoutUndefined(given.messages))) {
    const isKnown = textKeys.includes(key) || has(ENGLISH.messages, key);
    if (isKnown && isUntranslated(message)) continue;
    if (textKeys.includes(key)) {
      messages.set(key, validateText(message, key));
    } else if (has(ENGLISH.messages, key)) {
      messages.set(key, validateMessage(message, key));
    } else {
      throw invalidRequest(`${quote(key)} is not a key of wording.json, or of a text in the tables.`);
    }
  }
  return { language, messages };
}

/**
 * Translation tools export an empty message for each key that nobody has translated.
 * @param {unknown} message
 * @returns {boolean}
 */
function isUntranslated(message) {
  if (isObject(message)) return has(message, "other") && isUntranslated(message.other);
  return message === null || message === "";
}

/**
 * The keys under which a translation replaces the texts in the tables.
 * @param {Tables} tables
 */
function keysOfTexts(tables) {
  const keys = Object.keys(tables.events).map((event) => `event.${event}`);
  for (const outcome of Object.keys(tables.fortune.outcomes)) {
    for (const meaning of MEANINGS) keys.push(`outcome.${outcome}.${meaning}`);
  }
  return keys;
}

/**
 * @param {string} key
 * @returns {string[]} Each with its braces.
 */
function placeholdersOf(key) {
  const english = ENGLISH.messages[key];
  const sentence = typeof english === "string" ? english : english.other;
  return sentence.match(PLACEHOLDER) ?? [];
}

/**
 * @param {unknown} message
 * @param {string} key
 * @returns {Message}
 */
function validateMessage(message, key) {
  const mayHaveForms = placeholdersOf(key).includes("{count}");
  if (!mayHaveForms || !isObject(message)) return validateSentence(message, key);
  if (!has(message, "other")) throw invalidRequest(`${quote(key)} needs the form "other".`);
  /** @type {Record<string, string>} */
  const forms = {};
  for (const [form, sentence] of Object.entries(message)) {
    if (!FORM_KEY.test(form)) {
      throw invalidRequest(
        `A form of ${quote(key)} must be a number, an ending such as *1, or "other", not ${quote(form)}.`,
      );
    }
    if (!isUntranslated(sentence)) forms[form] = validateSentence(sentence, key);
  }
  return forms;
}

/**
 * @param {unknown} value
 * @param {string} key
 */
function validateSentence(value, key) {
  const sentence = validateText(value, key);
  const allowed = placeholdersOf(key);
  for (const braces of sentence.match(BRACES) ?? []) {
    if (!allowed.includes(braces)) {
      const choices = allowed.length > 0 ? allowed.join(", ") : "none";
      throw invalidRequest(`${quote(braces)} is not a placeholder of ${quote(key)}, which can have ${choices}.`);
    }
  }
  return sentence;
}

/**
 * @param {unknown} value
 * @param {string} key
 */
function validateText(value, key) {
  if (!isText(value, MAX_SENTENCE_LENGTH)) {
    throw invalidRequest(`${quote(key)} must be a string of 1 to ${MAX_SENTENCE_LENGTH} characters.`);
  }
  return value;
}
