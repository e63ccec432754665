// A record as an address: ?seed=42&level=5#game:check&check=2,4,6&level=3&check
// The query is how the game starts. The moves follow the #, where no server limits their length.

import { fortuneStream, latestFortuneRoll } from "./fortune.mjs";
import { Game, newRecord } from "./game.mjs";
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
  if (record.fortune) {
    const { stat, position, faces, draws } = record.fortune;
    items.push({ name: "fortune", text: [stat, position, faces, draws].join(";") });
  }
  const needsItsDice = items.length > 0 || record.isShared;
  if (needsItsDice && record.start.seed === "") items.unshift({ name: "random", text: String(record.randomSeed) });
  address.hash = items.length > 0 ? GAME_MARK + items.map(itemText).join("&") : "";
  return address.href;
}

/** Checked texts hold nothing that needs escaping. A pool's + comes back as a space, which it takes. */
function itemText({ name, text }) {
  return text === "" ? name : `${name}=${text}`;
}

/** As much of a record as the address holds, and what was wrong with the rest. */
export function readAddress(address) {
  const record = newRecord({ ...INITIAL_TEXTS });
  const faults = [];
  for (const [name, text] of new URLSearchParams(address.search)) {
    if (!isSetting(name)) continue;
    faults.push(refusalOf(() => (record.start[name] = tidySetting(name, text))));
  }
  if (holdsGame(address)) {
    const items = new URLSearchParams(address.hash.slice(GAME_MARK.length));
    faults.push(refusalOf(() => readMoves(record, items)));
    faults.push(refusalOf(() => readFortune(record, items)));
  }
  return { record, faults: faults.filter(Boolean) };
}

/** Stops at the first move that cannot be played, since those after it rest on it. */
function readMoves(record, items) {
  record.randomSeed = parseSeed(items.get("random") ?? "") ?? record.randomSeed;
  record.isShared = items.has("random");
  const game = new Game(record);
  for (const [name, text] of items) {
    if (name === "random" || name === "fortune") continue;
    game.play({ name, text });
    if (isSetting(name)) {
      record.moves.push({ name, text: game.texts[name] });
    } else {
      record.moves.push({ name, text: text.replace(/[^\d;]+/g, ",") });
    }
  }
}

function readFortune(record, items) {
  if (!items.has("fortune")) return;
  const [stat, position = "", faces = "", draws = ""] = items.get("fortune").split(";");
  const trial = { ...record, fortune: { stat, position, faces, draws } };
  // Each refuses what it cannot use.
  latestFortuneRoll(trial);
  fortuneStream(trial);
  record.fortune = trial.fortune;
}
