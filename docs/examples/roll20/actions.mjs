// What each command does.

import { ownerIds, requireControl, requireGm } from "./characters.mjs";
import { whisperTo } from "./chat.mjs";
import { characterName } from "./names.mjs";
import { book, wording } from "./rules.mjs";
import {
  isDoublesFixed,
  loadLuck,
  loadMembers,
  loadMembersWith,
  loadPartyOf,
  saveCheck,
  saveLuck,
  saveMembers,
} from "./storage.mjs";
import { tellCheck, tellDoubles, tellFortune } from "./tell.mjs";

const USAGE = "Type !luck and then check, fortune, show, doubles, set, join or leave, as in !luck check difficulty=7";

export function runAction(command) {
  switch (command.action) {
    case "check":
      return rollCheck(command);
    case "fortune":
      return rollFortune(command);
    case "show":
      return showLevel(command);
    case "doubles":
      return setDoubles(command);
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

function rollCheck({ playerId, character, rollerId, name, options }) {
  requireControl({ playerId, character });
  const { secret = false, ...terms } = options;
  if (typeof secret !== "boolean") throw new Error("secret must be true or false.");
  const party = loadPartyOf(rollerId);
  const faces = throwPool(party.diceNeeded(rollerId));
  const { result } = party.check(rollerId, faces, terms);
  const touchedIds = party.touched(rollerId, result);
  saveCheck(rollerId, result);
  tellCheck(result, { rollerId, name, touchedIds, secret });
}

/** Without a character, the player rolls in their own name. */
function rollFortune({ playerId, character, rollerId, name, options }) {
  if (character !== null) requireControl({ playerId, character });
  const faces = throwPool(book.fortuneDice(options));
  const result = book.fortune(faces, options);
  tellFortune(result, { rollerId, name });
}

function showLevel({ playerId, character, rollerId, name, options }) {
  requireControl({ playerId, character });
  allowOnly([], options);
  whisperLevel(playerId, rollerId, name);
}

function setDoubles({ playerId, character, rollerId, name, options }) {
  requireControl({ playerId, character });
  allowOnly(["count", "karma"], options);
  const { count: doubles, karma = false } = options;
  const isPlayers = ownerIds(rollerId).length > 0;
  if (playerIsGM(playerId) && isPlayers) throw new Error("Doubles are the player's choice, never the GM's.");
  if (typeof doubles !== "boolean") throw new Error("Say whether doubles count: count=true or count=false.");
  if (typeof karma !== "boolean") throw new Error("karma must be true or false.");
  if (isDoublesFixed(rollerId) && !karma) throw new Error("Changing doubles now takes karma. To spend it, add karma=true.");
  saveLuck(rollerId, { ...loadLuck(rollerId), doubles });
  tellDoubles({ doubles, karma }, { rollerId, name });
}

/** Tallies and any omen stay as they are. */
function setLevel({ playerId, character, rollerId, name, options }) {
  requireGm(playerId, "set a level");
  requireControl({ playerId, character });
  allowOnly(["level"], options);
  if (options.level === undefined) throw new Error("Name the level to set.");
  const changed = book.luck({ ...loadLuck(rollerId), level: options.level });
  saveLuck(rollerId, changed);
  whisperLevel(playerId, rollerId, name);
}

/** The order of joining decides whom luck reaches in a large party. */
function joinParty({ playerId, character, rollerId, options }) {
  requireGm(playerId, "change the party");
  requireControl({ playerId, character });
  allowOnly([], options);
  const members = loadMembers();
  if (!members.includes(rollerId)) saveMembers([...members, rollerId]);
  whisperParty(playerId);
}

function leaveParty({ playerId, character, rollerId, options }) {
  requireGm(playerId, "change the party");
  requireControl({ playerId, character });
  allowOnly([], options);
  const others = loadMembersWith(rollerId).filter((id) => id !== rollerId);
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

function whisperLevel(playerId, rollerId, name) {
  const level = wording.level(loadLuck(rollerId).level);
  whisperTo(playerId, wording.say("party.roller", { name, result: level }));
}

function whisperParty(playerId) {
  const names = loadMembers().map((id) => characterName(id));
  if (names.length === 0) return whisperTo(playerId, "The party is empty.");
  return whisperTo(playerId, `The party is ${wording.items(names)}.`);
}
