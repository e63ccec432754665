// Drawing a game: the scale, the latest check, what is due next, and the history.

import { fitDice, sampleFaces, showDice } from "./dice-view.mjs";
import { element, part, showLines, showReady, showVerdict, withTone } from "./elements.mjs";
import { hintsFor, ruleLinks, summaryOf, tallyName, whatIsDue } from "./hints.mjs";
import { LEVELS, explain, isSuccess, wording } from "./library.mjs";
import { FUDGE } from "./visitor-roll.mjs";

/** The entries that the history's rows show, oldest first. */
const shownHistory = [];

export function buildScale() {
  const scale = part("scale");
  scale.style.setProperty("--levels", LEVELS.length);
  scale.append(element("span", "pg-trail"), element("span", "pg-marker"));
  for (const level of LEVELS) {
    const radio = element("input");
    Object.assign(radio, { type: "radio", name: "level", value: level, autocomplete: "off" });
    radio.setAttribute("aria-label", wording.level(level));
    const label = element("label", "", radio, element("span", "", level));
    label.title = wording.level(level);
    scale.append(label);
  }
}

export function showGame(game) {
  showLuck(game);
  showTallies(game);
  showNextCheck(game);
  showHistory(game);
  part("summary").textContent = summaryOf(game);
  const latest = game.history.at(-1);
  if (latest?.result) {
    showThrow(latest);
    showStory(latest);
  } else {
    showNoCheck(game, latest);
  }
  fitDice(part("throws"));
}

function showLuck({ luck, history }) {
  // Only a check counts as a move. A level that was set by hand leaves no trail.
  const latest = history.at(-1);
  const from = latest?.result ? latest.from : luck.level;
  const scale = part("scale");
  scale.style.setProperty("--level", luck.level);
  scale.style.setProperty("--from", from);
  scale.querySelector(`input[value="${luck.level}"]`).checked = true;
  part("level-name").textContent = wording.level(luck.level);

  const hasRisen = luck.level > from;
  const move = withTone(part("move"), hasRisen);
  move.textContent = "";
  if (from !== luck.level) move.textContent = `${hasRisen ? "up" : "down"} from ${from}`;
}

function showTallies({ luck, book }) {
  part("tallies").replaceChildren();
  for (const [name, count] of Object.entries(luck.tallies)) {
    const period = book.tables.tallies[name];
    if (period === undefined || count >= period) continue; // Left from other rules.
    if (name.startsWith("escape_")) continue; // The page tells these as a countdown.
    const title = tallyName(name, book.tables);
    part("tallies").append(element("li", "", `${title}: `, element("b", "", `${count} of ${period}`)));
  }
}

export function showNextCheck(game) {
  part("due").textContent = whatIsDue(game);
  part("faces").placeholder = sampleFaces(game.luckPool()) || "none";
  part("game-faces").placeholder = sampleFaces(game.gamePool()) || "none";
  part("game-faces").closest("label").hidden = !game.hasGameDice();
  // Dice left in a hidden field could be neither played nor cleared.
  if (!game.hasGameDice()) part("game-faces").value = "";
  // An iPhone's number pad has no minus.
  part("game-faces").inputMode = game.gamePool().includes(FUDGE) ? "text" : "decimal";
  part("roll").textContent = rollButtonText(game);
  part("roll-for-me").hidden = !game.awaitsRealThrow();
}

function rollButtonText(game) {
  if (game.luckPool().length === 0) return "Next check";
  const hasTypedDice = [part("faces"), part("game-faces")].some((field) => field.value.trim() !== "");
  if (hasTypedDice || game.awaitsRealThrow()) return "Read dice";
  return "Roll";
}

function showNoCheck(game, levelSet) {
  part("no-check").textContent = "The result of each check, and the reasons for it, will appear here.";
  if (levelSet) part("no-check").textContent = `You changed the level from ${levelSet.from} to ${levelSet.to}.`;
  showLuckDice(game.luckPool());
  showDice(part("game-dice"), game.gamePool());
  showReady(part("verdict"));
  part("story").hidden = true;
}

function showLuckDice(pool, faces, kept) {
  showDice(part("dice"), pool, faces, kept);
  if (pool.length === 0) part("dice").append(element("span", "pg-no-dice", "No dice: this check is told"));
}

function showThrow({ result, gameRoll }) {
  const luckPool = result.faces.length > 0 ? result.before.pool : [];
  showLuckDice(luckPool, result.faces, [placeOfKeptDie(result)]);

  const gamePool = result.game_throws.flatMap(() => gameRoll.dice);
  const throwOfEachDie = result.game_throws.flatMap((faces, index) => faces.map(() => index));
  const countedPlaces = [...gamePool.keys()].filter((place) => throwOfEachDie[place] === result.game_counted);
  showDice(part("game-dice"), gamePool, result.game_throws.flat(), countedPlaces);
  showVerdict(part("verdict"), wording.grade(result.grade), isSuccess(result.grade));
}

/** Among the dice as they fell. It is -1 if none was kept. */
function placeOfKeptDie({ faces, face }) {
  if (face === 0) return faces.indexOf(10); // In 012 the 10 is read as a zero.
  return faces.indexOf(face);
}

function showStory(check) {
  const { book, result } = check;
  // `explain` ends with one line for each event.
  const lines = explain(book, result).split("\n");
  const eventLines = lines.splice(lines.length - result.events.length);
  showLines(part("reasons"), lines);
  showLines(part("events"), eventLines);
  for (const [index, event] of result.events.entries()) {
    withTone(part("events").children[index], book.tables.events[event].good);
  }
  showLines(part("hints"), hintsFor(check));
  showLines(part("links"), ruleLinks(check).map(linkTo));
  part("no-check").textContent = "";
  part("story").hidden = false;
}

function linkTo([title, address]) {
  const link = element("a", "", title);
  link.href = address;
  return link;
}

function showHistory({ history }) {
  // Only the rows that changed are drawn, or a long game would make every press slow.
  const body = part("history").tBodies[0];
  while (shownHistory.length > 0 && shownHistory.at(-1) !== history[shownHistory.length - 1]) {
    shownHistory.pop();
    body.deleteRow(0);
  }
  for (const entry of history.slice(shownHistory.length)) {
    shownHistory.push(entry);
    body.prepend(historyRow(entry));
  }
}

function historyRow({ result, gameRoll, number, from, to }) {
  const cell = (...children) => element("td", "", ...children);
  const level = cell(from === to ? to : `${from} → ${to}`);
  if (result === null) return element("tr", "", cell(), cell(), cell("level set"), level);
  const grade = withTone(cell(wording.grade(result.grade)), isSuccess(result.grade));
  return element("tr", "", cell(number), cell(...historyDice(result, gameRoll)), grade, level);
}

function historyDice(result, gameRoll) {
  if (result.faces.length === 0) return ["none"];
  const luckDice = withOneMarked(result.faces, placeOfKeptDie(result));
  if (result.game_throws.length === 0 || gameRoll.isChance) return luckDice;
  const throws = result.game_throws.map((faces) => faces.join(","));
  return [...luckDice, "· ", ...withOneMarked(throws, result.game_counted)];
}

function withOneMarked(items, markedPlace) {
  return items.flatMap((item, place) => [place === markedPlace ? element("mark", "", item) : item, " "]);
}

/** The latest check, for a screen reader. Its number makes two like results differ, so both are spoken. */
export function spokenCheck(game) {
  const check = game.checks.at(-1);
  const told = explain(check.book, check.result).split("\n");
  return [`Check ${check.number}.`, ...told, ...hintsFor(check), whatIsDue(game)].join(" ").trim();
}
