// What each command does.

import { ownerIds, requireControl, requireGm } from "./characters.mjs";
import { whisperTo } from "./chat.mjs";
import { characterName } from "./names.mjs";
import { BOOKS, wording } from "./rules.mjs";
import {
  isDoublesFixed,
  loadBook,
  loadLuck,
  loadMembers,
  loadMembersWith,
  loadPartyOf,
  loadPreset,
  saveCheck,
  saveLuck,
  saveMembers,
  savePreset,
} from "./storage.mjs";
import { tellCheck, tellDoubles, tellFortune } from "./tell.mjs";

const USAGE = "Type !luck and then check, fortune, show, doubles, set, join, leave or rules.";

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
    case "rules":
      return choosePreset(command);
    default:
      throw new Error(USAGE);
  }
}

async function rollCheck({ playerId, character, rollerId, token, name, options }) {
  requireControl({ playerId, character });
  const { secret = false, ...terms } = options;
  if (typeof secret !== "boolean") throw new Error("secret must be true or false.");
  const party = loadPartyOf(rollerId);
  const { result } = await party.playAsync(rollerId, { throwDice: throwPool, ...terms });
  const touchedIds = party.touched(rollerId, result);
  saveCheck(rollerId, result);
  tellCheck(result, { rollerId, token, name, touchedIds, secret });
}

/** Without a character, the player rolls in their own name. */
function rollFortune({ playerId, character, rollerId, token, name, options }) {
  if (character !== null) requireControl({ playerId, character });
  const book = loadBook();
  const faces = throwPool(book.fortuneDice(options));
  const result = book.fortune(faces, options);
  tellFortune(result, { rollerId, token, name });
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
  if (isDoublesFixed(rollerId) && !karma) throw new Error("A change now takes karma. To spend it, add karma=true.");
  saveLuck(rollerId, { ...loadLuck(rollerId), doubles });
  tellDoubles({ doubles, karma }, { rollerId, name });
}

/** Tallies and any omen stay as they are. */
function setLevel({ playerId, character, rollerId, name, options }) {
  requireGm(playerId, "set a level");
  requireControl({ playerId, character });
  allowOnly(["level"], options);
  if (options.level === undefined) throw new Error("Name the level to set.");
  const changed = loadBook().luck({ ...loadLuck(rollerId), level: options.level });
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

/** Without a preset, it tells the one in use. */
function choosePreset({ playerId, options }) {
  allowOnly(["preset"], options);
  if (options.preset !== undefined) {
    requireGm(playerId, "choose the rules");
    if (!BOOKS.has(options.preset)) throw new Error(`The presets are ${wording.items([...BOOKS.keys()])}.`);
    savePreset(options.preset);
  }
  whisperTo(playerId, `The rules are ${loadPreset()}.`);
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
