// The playground's controls. Each one makes a new record, and the page is drawn from that.

import { addressOf, holdsGame, readAddress } from "./address.mjs";
import { fitDice } from "./dice-view.mjs";
import { announce, part } from "./elements.mjs";
import { clearErrors, showError } from "./error-view.mjs";
import { showFortuneReady, showFortuneRoll, typedFortuneMove } from "./fortune-view.mjs";
import { buildScale, showGame, showNextCheck, spokenCheck } from "./game-view.mjs";
import { newRecord, replay, withMove, withSetting, withStartSetting, withoutLastMove } from "./game.mjs";
import { summaryOf, undoChangeText, undoText } from "./hints.mjs";
import { wording } from "./library.mjs";
import { SETTING_FORMS, disableUnusedFields, readSettingFields, showSettings } from "./settings-view.mjs";
import { refusalOf, refuse } from "./typed.mjs";

const MOST_FAULTS_SHOWN = 3;

let record;
let game;
/**
 * What Undo brings back when no move is left: each `address`, oldest first, with the button's `label` for it.
 * The browser's history keeps them through a reload.
 */
let replacedGames;
/** These mark each entry of the browser's history: which game it holds, and how recent a state of it. */
let gameId;
let revision;

/** A record that cannot be played is refused before anything changes. */
function adopt(nextRecord) {
  game = replay(nextRecord);
  record = nextRecord;
  draw();
}

/** Plays on without a replay, which is slow in a long game. Any typed dice are checked already. */
function playMove(name, text = "") {
  game.play({ name, text });
  record = withMove(record, name, text);
  draw();
  saveAddress();
}

function draw() {
  showGame(game);
  showUndo();
  part("summary").classList.toggle("pg-first", record.moves.at(-1)?.name === "run");
  part("readout").scrollTop = 0;
}

function showUndo() {
  const lastMove = record.moves.at(-1);
  part("undo").disabled = !lastMove && replacedGames.length === 0;
  if (lastMove) part("undo").textContent = undoText(lastMove, game);
  else part("undo").textContent = replacedGames.at(-1)?.label ?? "Undo";
}

function saveAddress() {
  part("shared").hidden = true;
  revision += 1;
  markHistoryEntry(addressOf(record, location.href));
}

function markHistoryEntry(address) {
  try {
    history.replaceState({ gameId, revision, replacedGames }, "", address);
  } catch (error) {
    // Safari limits how often the address may change. The next move will write it all.
    if (error.name !== "SecurityError") throw error;
  }
}

function commit(nextRecord) {
  adopt(nextRecord);
  saveAddress();
}

/** Runs `action` on an event, and shows why it refused, if it did. */
function on(target, eventName, action) {
  target.addEventListener(eventName, (event) => {
    if (eventName === "submit") event.preventDefault();
    clearErrors();
    const refusal = refusalOf(() => action(event));
    if (refusal) showError(refusal, event);
  });
}

function showFortune() {
  if (game.fortune) showFortuneRoll(game.fortune);
  else refusalOf(showFortuneReady); // A half-typed number is no error yet.
}

function announceLuck(news) {
  announce(`${news} Luck is ${wording.level(game.luck.level)}.`);
}

function applySettings() {
  const texts = readSettingFields(game.texts);
  // Presets can be compared only from the same start.
  if (texts.seed !== record.start.seed || texts.rules !== game.texts.rules) {
    beginGame(texts);
    return;
  }
  for (const [name, text] of Object.entries(texts)) {
    if (text !== game.texts[name]) changeSetting(name, text);
  }
}

function changeSetting(name, text) {
  if (record.moves.length > 0) {
    commit(withSetting(record, name, text));
    return;
  }
  // Before any move it goes into the start, which keeps the address easy to read.
  const label = undoChangeText(name);
  const isAnotherStep = replacedGames.at(-1)?.label === label;
  if (!isAnotherStep) keepForUndo(label);
  commit(withStartSetting(record, name, text));
}

function keepForUndo(label) {
  replacedGames.push({ address: addressOf(record, location.href), label });
}

function setLevel(text) {
  const isBackWhereItWas = record.moves.at(-1)?.name === "level" && game.history.at(-1).from === Number(text);
  commit(isBackWhereItWas ? withoutLastMove(record) : withSetting(record, "level", text));
}

function beginGame(texts) {
  const start = { ...game.texts, ...texts, level: record.start.level };
  const isSameStart = Object.keys(start).every((name) => start[name] === record.start[name]);
  if (record.moves.length > 0 || !isSameStart) keepForUndo("Undo the new start");
  gameId = Math.random();
  commit(newRecord(start));
  showFortune();
  const news = `A new game begins at ${wording.level(game.luck.level)}.`;
  part("no-check").textContent = news;
  announce(news);
}

function undo() {
  const lastMove = record.moves.at(-1);
  if (lastMove) {
    commit(withoutLastMove(record));
  } else {
    const { address } = replacedGames.pop();
    commit(readAddress(new URL(address)).record);
  }
  if (!lastMove || lastMove.name === "fortune") showFortune();
  showSettings(game.texts);
  if (part("undo").disabled) part("roll").focus({ preventScroll: true });
  announceLuck("Undone.");
}

/** What is typed, as the text of a move. */
function typedDice() {
  const luckText = part("faces").value.trim();
  const gameText = part("game-faces").value.trim();
  const luckFaces = luckText ? game.readLuckDice(luckText) : [];
  if (gameText === "") return luckFaces.join(",");
  const gameFaces = game.readGameThrows(gameText).flat();
  return `${luckFaces.join(",")};${gameFaces.join(",")}`;
}

function playCheck({ mayThrowForWayOut }) {
  applySettings();
  const typed = typedDice();
  if (typed === "" && game.awaitsRealThrow() && !mayThrowForWayOut) {
    part("faces").focus({ preventScroll: true });
    refuse("This throw is yours. Type the dice, or press Roll it for me.");
  }
  part("check").reset();
  playMove("check", typed);
  announce(spokenCheck(game));
}

function rollForMe() {
  playCheck({ mayThrowForWayOut: true });
  part("roll").focus({ preventScroll: true }); // The button that had the focus is now hidden.
}

function playRun() {
  applySettings();
  if (typedDice() !== "") refuse("Play the dice that you typed first, or clear them.");
  playMove("run");
  announceLuck(summaryOf(game));
}

function playFortuneRoll() {
  const text = typedFortuneMove(game);
  game.play({ name: "fortune", text });
  record = withMove(record, "fortune", text);
  showUndo();
  saveAddress();
  part("fortune-faces").value = "";
  announce(`Fortune roll. ${showFortuneRoll(game.fortune)}`);
}

async function share() {
  saveAddress();
  const link = part("shared-link");
  link.value = addressOf(record, location.href);
  part("shared-note").textContent = "Copy this link to the game so far.";
  part("shared").hidden = false;
  link.focus({ preventScroll: true });
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    part("shared-note").textContent = "Copied: a link to the game so far.";
  } catch {
    // The browser keeps its clipboard shut. The link is selected, to be copied by hand.
  }
}

function openAddress() {
  const { record: opened, faults } = readAddress(location);
  gameId = history.state?.gameId ?? Math.random();
  revision = history.state?.revision ?? 0;
  replacedGames = history.state?.replacedGames ?? [];
  markHistoryEntry(location.href);
  part("shared").hidden = true;
  clearErrors();
  adopt(opened);
  showSettings(game.texts);
  showFortune();
  if (faults.length === 0) return;
  part("link-error").textContent = `Part of the address was ignored. ${faults.slice(0, MOST_FAULTS_SHOWN).join(" ")}`;
}

/** A pasted game is opened. A jump to a heading keeps the game in play. */
function followLink({ oldURL }) {
  if (history.state !== null) return;
  if (holdsGame(location)) openAddress();
  else if (holdsGame(new URL(oldURL))) saveAddress();
  else markHistoryEntry(location.href);
}

/** An entry is overwritten only if it holds an earlier state of the game in play. */
function followBackOrForward({ state }) {
  if (state === null) return;
  if (state.gameId !== gameId || state.revision > revision) openAddress();
  else if (state.revision < revision) saveAddress();
}

buildScale();
openAddress();

on(part("check"), "submit", () => playCheck({ mayThrowForWayOut: false }));
on(part("roll-for-me"), "click", rollForMe);
on(part("check"), "input", () => showNextCheck(game));
on(part("run"), "click", playRun);
on(part("undo"), "click", undo);
on(part("restart"), "click", () => beginGame(readSettingFields(game.texts)));
on(part("scale"), "change", (event) => setLevel(event.target.value));
part("share").addEventListener("click", share);

for (const form of SETTING_FORMS) {
  form.addEventListener("input", clearErrors);
  on(form, "change", applySettings);
  on(form, "submit", applySettings);
}

part("terms").addEventListener("input", disableUnusedFields);

on(part("fortune"), "submit", playFortuneRoll);
on(part("fortune"), "input", (event) => {
  if (event.target !== part("fortune-faces")) refusalOf(showFortuneReady);
});

window.addEventListener("resize", () => fitDice(part("throws")));
window.addEventListener("hashchange", followLink);
window.addEventListener("popstate", followBackOrForward);
