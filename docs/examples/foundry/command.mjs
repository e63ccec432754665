// The chat command, such as /luck check difficulty=7.

import { check, fortune, join, leave, luck, setLevel } from "./api.mjs";
import { whisperToSelf } from "./chat.mjs";
import { wording } from "./rules.mjs";
import { loadMembers } from "./storage.mjs";

const USAGE = "Type /luck and then check, fortune, show, set, join or leave. For example: /luck check difficulty=7";
const OPTION = /^(\w+)=(.+)$/;
const WHOLE_NUMBER = /^[+-]?\d+$/;

/**
 * @param {unknown} chatLog
 * @param {string} message
 * @param {{speaker: ChatMessage.SpeakerData}} chatData
 */
export function onChatMessage(chatLog, message, chatData) {
  const [command, action = "check", ...words] = wordsOf(message);
  if (command !== "/luck") return true;
  const actor = ChatMessage.getSpeakerActor(chatData.speaker);
  // A hook is not awaited: it must give false at once, or Foundry refuses the unknown command.
  runAction(action, actor, words).catch(showError);
  return false;
}

/**
 * From version 14 a message arrives as HTML: <p>/luck check</p>.
 * @param {string} message
 */
function wordsOf(message) {
  const text = message.replace(/<\/?p>|<br\s*\/?>|&nbsp;/g, " ");
  return text.trim().split(/\s+/);
}

/**
 * @param {string} action
 * @param {Actor | null} actor
 * @param {string[]} words
 */
async function runAction(action, actor, words) {
  const options = optionsIn(words);
  switch (action) {
    case "check":
      return check(actor, options);
    case "fortune":
      return fortune(actor, options);
    case "show":
      allowOnly([], options);
      return showLevel(actor);
    case "set":
      allowOnly(["level"], options);
      await setLevel(actor, options.level);
      return showLevel(actor);
    case "join":
      allowOnly([], options);
      await join(actor);
      return showParty();
    case "leave":
      allowOnly([], options);
      await leave(actor);
      return showParty();
    default:
      throw new Error(USAGE);
  }
}

/**
 * The package validates the values, and the names of a roll's options.
 * @param {string[]} words
 * @returns {Record<string, any>}
 */
function optionsIn(words) {
  const options = new Map();
  for (const word of words) {
    const match = OPTION.exec(word);
    if (match === null) throw new Error(`Write each option as name=value, and not as ${word}.`);
    const [, name, value] = match;
    options.set(name, WHOLE_NUMBER.test(value) ? Number(value) : value);
  }
  return Object.fromEntries(options);
}

/**
 * @param {string[]} names
 * @param {object} options
 */
function allowOnly(names, options) {
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown) throw new Error(`This command does not take ${unknown}.`);
}

/** @param {Actor | null} actor */
async function showLevel(actor) {
  const { level } = await luck(actor);
  await whisperToSelf(wording.say("party.roller", { name: actor?.name, result: wording.level(level) }));
}

async function showParty() {
  const names = loadMembers().map((member) => member.name);
  if (names.length === 0) return whisperToSelf("The party is empty.");
  return whisperToSelf(`The party is ${wording.items(names)}.`);
}

/** @param {Error} error */
function showError(error) {
  ui.notifications.error(foundry.utils.escapeHTML(error.message));
}
