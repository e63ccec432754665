// Reading a translation. It is only ever data: nothing in it is run.

import { ENGLISH } from "./english.mjs";
import { invalidRequest } from "./errors.mjs";
import { STANDARD } from "./standard.mjs";
import { has, isName, isObject, isText, quote, readOptions, withoutUndefined } from "./values.mjs";

/** @import { Catalogue, Message, Tables } from "./types.mjs" */

export const PLACEHOLDER = /\{([a-z_]+)\}/g;
/** The texts of a fortune roll's outcome. */
export const MEANINGS = /** @type {const} */ (["for_roller", "how_much", "how_good"]);

// Anything in braces, and any brace without its partner.
const BRACES = /\{[^{}]*\}?|\}/g;
const FORM_KEY = /^(other|\*?[0-9]+)$/;
const LONGEST_SENTENCE = 2000;

/**
 * The language, and every message by its key. What the translation leaves out is in English.
 * @param {Catalogue} translation
 * @param {Tables} tables
 */
export function readTranslation(translation, tables) {
  const given = readOptions(translation, ["format", "version", "language", "about", "messages"], "A translation");
  const { format = ENGLISH.format, version = ENGLISH.version, language = "und", about = null } = given;
  if (format !== ENGLISH.format) throw invalidRequest(`A translation's format must be ${ENGLISH.format}.`);
  if (version !== ENGLISH.version) throw invalidRequest(`A translation's version must be ${ENGLISH.version}.`);
  if (!isName(language)) throw invalidRequest('The language of a translation must be a text such as "de".');
  if (about !== null) readText(about, "about");
  if (!isObject(given.messages)) throw invalidRequest("A translation needs messages: an object of sentences.");

  const textKeys = [...keysOfTexts(STANDARD), ...keysOfTexts(tables)];
  const messages = new Map(Object.entries(ENGLISH.messages));
  for (const [key, message] of Object.entries(withoutUndefined(given.messages))) {
    if (textKeys.includes(key)) {
      messages.set(key, readText(message, key));
    } else if (has(ENGLISH.messages, key)) {
      messages.set(key, readMessage(message, key));
    } else {
      throw invalidRequest(`${quote(key)} is not a key of wording.json, or of a text in the tables.`);
    }
  }
  return { language, messages };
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
function readMessage(message, key) {
  const mayHaveForms = placeholdersOf(key).includes("{count}");
  if (!mayHaveForms || !isObject(message)) return readSentence(message, key);
  if (!has(message, "other")) throw invalidRequest(`${quote(key)} needs the form "other".`);
  /** @type {Record<string, string>} */
  const forms = {};
  for (const [form, sentence] of Object.entries(message)) {
    if (!FORM_KEY.test(form)) {
      throw invalidRequest(
        `A form of ${quote(key)} must be a number, an ending such as *1, or "other", not ${quote(form)}.`,
      );
    }
    forms[form] = readSentence(sentence, key);
  }
  return forms;
}

/**
 * @param {unknown} value
 * @param {string} key
 */
function readSentence(value, key) {
  const sentence = readText(value, key);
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
function readText(value, key) {
  if (!isText(value, LONGEST_SENTENCE)) {
    throw invalidRequest(`${quote(key)} must be a text of 1 to ${LONGEST_SENTENCE} characters.`);
  }
  return value;
}
