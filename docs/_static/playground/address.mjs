// A record as an address: ?seed=42&level=5#game:check&check=2,4,6&level=3&check
// The query is how the game starts. The moves follow the #, where no server limits their length.

import { Game, newRecord } from "./game.mjs";
import { OldSettings } from "./old-addresses.mjs";
import { INITIAL_TEXTS, isSetting, tidySetting } from "./settings.mjs";
import { parseSeed, refusalOf } from "./typed.mjs";

const GAME_MARK = "#game:";

export function holdsGame(address) {
  return address.hash.startsWith(GAME_MARK);
}

export function addressOf(record, page) {
  const address = new URL(page);
  const changed = Object.entries(record.start).filter(([name, text]) => text !== INITIAL_TEXTS[name]);
  address.search = new URLSearchParams(changed);

  const items = [...record.moves];
  if (record.start.seed === "") items.unshift({ name: "random", text: String(record.randomSeed) });
  address.hash = items.length > 0 ? GAME_MARK + items.map(itemText).join("&") : "";
  return address.href;
}

function itemText({ name, text }) {
  if (text === "") return name;
  // Commas and semicolons need no escape, and dice are easier to read without one.
  const escaped = encodeURIComponent(text).replaceAll("%2C", ",").replaceAll("%3B", ";");
  return `${name}=${escaped}`;
}

/** As much of a record as the address holds, and what was wrong with the rest. */
export function readAddress(address) {
  const record = newRecord({ ...INITIAL_TEXTS });
  const faults = [];
  const oldSettings = new OldSettings();
  for (const [name, text] of new URLSearchParams(address.search)) {
    faults.push(refusalOf(() => readStartSetting(record, oldSettings.translate(name, text))));
  }
  if (holdsGame(address)) {
    const items = new URLSearchParams(address.hash.slice(GAME_MARK.length));
    faults.push(refusalOf(() => readMoves(record, items, oldSettings)));
  }
  return { record, faults: faults.filter(Boolean) };
}

function readStartSetting(record, { name, text }) {
  if (isSetting(name)) record.start[name] = tidySetting(name, text);
}

/** Stops at the first move that cannot be played, since those after it rest on it. */
function readMoves(record, items, oldSettings) {
  record.randomSeed = parseSeed(items.get("random") ?? "") ?? record.randomSeed;
  const game = new Game(record);
  for (const [name, text] of items) {
    if (name === "random") continue;
    const move = oldSettings.translate(name, text);
    game.play(move);
    if (isSetting(move.name)) move.text = game.texts[move.name];
    record.moves.push(move);
  }
}
