// What each command does.

import { requireControl, requireGm } from "./characters.mjs";
import { whisperTo } from "./chat.mjs";
import { characterName } from "./names.mjs";
import { book, wording } from "./rules.mjs";
import { loadLuck, loadMembers, loadPartyOf, saveLuck, saveMembers } from "./storage.mjs";
import { tellCheck, tellFortune } from "./tell.mjs";

const USAGE = "Type !luck and then check, fortune, show, set, join or leave. For example: !luck check difficulty=7";

export function runAction(command) {
  switch (command.action) {
    case "check":
      return rollCheck(command);
    case "fortune":
      return rollFortune(command);
    case "show":
      return showLevel(command);
    case "set":
      return setLevel(command);
    case "join":
      return joinParty(command);
    case "leave":
      return leaveParty(command);
    default:
      throw new Error(USAGE);
  }
}

function rollCheck({ playerId, character, name, options }) {
  requireControl({ playerId, character });
  const { secret = false, ...terms } = options;
  if (typeof secret !== "boolean") throw new Error("secret must be true or false.");
  const party = loadPartyOf(character.id);
  const faces = throwPool(party.diceNeeded(character.id));
  const { result } = party.check(character.id, faces, terms);
  const touchedIds = party.touched(character.id, result);
  saveLuck(character.id, result.luck);
  tellCheck(result, { character, name, touchedIds, secret });
}

/** Without a character, the player rolls in their own name. */
function rollFortune({ playerId, character, name, options }) {
  if (character !== null) requireControl({ playerId, character });
  const faces = throwPool(book.fortuneDice(options));
  const result = book.fortune(faces, options);
  tellFortune(result, { character, name });
}

function showLevel({ playerId, character, name, options }) {
  requireControl({ playerId, character });
  allowOnly([], options);
  whisperLevel(playerId, character, name);
}

/** Tallies and any omen stay as they are. */
function setLevel({ playerId, character, name, options }) {
  requireGm(playerId, "set a level");
  requireControl({ playerId, character });
  allowOnly(["level"], options);
  if (options.level === undefined) throw new Error("Name the level to set.");
  const changed = book.luck({ ...loadLuck(character.id), level: options.level });
  saveLuck(character.id, changed);
  whisperLevel(playerId, character, name);
}

/** The order of joining decides whom luck reaches in a large party. */
function joinParty({ playerId, character, options }) {
  requireGm(playerId, "change the party");
  requireControl({ playerId, character });
  allowOnly([], options);
  const members = loadMembers();
  if (!members.includes(character.id)) saveMembers([...members, character.id]);
  whisperParty(playerId);
}

function leaveParty({ playerId, character, options }) {
  requireGm(playerId, "change the party");
  requireControl({ playerId, character });
  allowOnly([], options);
  const others = loadMembers().filter((id) => id !== character.id);
  saveMembers(others);
  whisperParty(playerId);
}

/** randomInteger is what Roll20's own rolls use. */
function throwPool(pool) {
  return pool.map((sides) => randomInteger(sides));
}

function allowOnly(names, options) {
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown) throw new Error(`This command does not take ${unknown}.`);
}

function whisperLevel(playerId, character, name) {
  const level = wording.level(loadLuck(character.id).level);
  whisperTo(playerId, wording.say("party.roller", { name, result: level }));
}

function whisperParty(playerId) {
  const names = loadMembers().map((id) => characterName(id));
  if (names.length === 0) return whisperTo(playerId, "The party is empty.");
  return whisperTo(playerId, `The party is ${wording.items(names)}.`);
}
