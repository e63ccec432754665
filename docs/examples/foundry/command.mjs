// The chat command, such as /luck check difficulty=7.

import { check, fortune, join, leave, luck, party, setDoubles, setLevel } from "./api.mjs";
import { whisperToSelf } from "./chat.mjs";
import { wording } from "./rules.mjs";
import { nameOf, selectedTokenOf } from "./speaker.mjs";

const USAGE = "Type /luck and then check, fortune, show, doubles, set, join or leave, as in /luck check difficulty=7";
const OPTION = /^(\w+)=(.+)$/;
const WHOLE_NUMBER = /^[+-]?\d+$/;

/**
 * @param {unknown} chatLog
 * @param {string} message
 * @param {{speaker: ChatMessage.SpeakerData}} chatData
 */
export function onChatMessage(chatLog, message, chatData) {
  const [command, ...words] = wordsOf(message);
  if (command !== "/luck") return true;
  const namesAction = words.length > 0 && !OPTION.test(words[0]);
  const action = namesAction ? words.shift() : "check";
  const actor = ChatMessage.getSpeakerActor(chatData.speaker);
  // A hook is not awaited: it must give false at once, or Foundry refuses the unknown command.
  runAction(action, actor, words).catch(showError);
  return false;
}

/**
 * From version 14 a message arrives as HTML, such as <p>/luck check</p>. Pasted text keeps its tags.
 * @param {string} message
 */
function wordsOf(message) {
  const spaced = message.replace(/<\/(p|div|pre)>|<br[^<>]*>|&nbsp;/g, " ");
  const untagged = spaced.replace(/<\/?[a-z!][^<>]*>/gi, "");
  const text = untagged.replaceAll("&gt;", ">").replaceAll("&lt;", "<");
  return text.trim().split(/\s+/);
}

/**
 * @param {string | undefined} action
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
    case "doubles":
      allowOnly(["count", "karma"], options);
      return setDoubles(actor, options.count, { karma: options.karma });
    case "set":
      allowOnly(["level"], options);
      await setLevel(actor, options.level);
      return showLevel(actor);
    case "join":
      allowOnly([], options);
      for (const each of selectedActors(actor)) await join(each);
      return showParty();
    case "leave":
      allowOnly([], options);
      for (const each of selectedActors(actor)) await leave(each);
      return showParty();
    default:
      throw new Error(USAGE);
  }
}

/**
 * The actors of all the selected tokens, or else the speaker alone.
 * @param {Actor | null} speaker
 */
function selectedActors(speaker) {
  const tokens = canvas.tokens?.controlled ?? [];
  const actors = tokens.map((token) => token.actor).filter(Boolean);
  return actors.length > 0 ? actors : [speaker];
}

/**
 * The package validates the values, and the names of a roll's options.
 * @param {string[]} words
 * @returns {Record<string, any>}
 */
function optionsIn(words) {
  const options = new Map();
  let name = null;
  for (const word of words) {
    const match = OPTION.exec(word);
    if (match !== null) {
      name = match[1];
      options.set(name, optionValue(match[2]));
    } else if (name === "roll") {
      // A roll may have spaces, as in roll=d20+5 >= 17 crit 20.
      options.set(name, `${options.get(name)} ${word}`);
    } else {
      throw new Error(`Write each option as name=value, and not as ${word}.`);
    }
  }
  return Object.fromEntries(options);
}

/** @param {string} text */
function optionValue(text) {
  if (WHOLE_NUMBER.test(text)) return Number(text);
  if (text === "true" || text === "false") return text === "true";
  return text;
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
  const name = nameOf(actor, selectedTokenOf(actor));
  await whisperToSelf(wording.say("party.roller", { name, result: wording.level(level) }));
}

async function showParty() {
  const members = await party();
  const names = members.map((member) => nameOf(member));
  if (names.length === 0) return whisperToSelf("The party is empty.");
  return whisperToSelf(`The party is ${wording.items(names)}.`);
}

/** @param {Error} error */
function showError(error) {
  ui.notifications.error(foundry.utils.escapeHTML(error.message));
}
