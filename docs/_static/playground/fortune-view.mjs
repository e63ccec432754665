// The form for fortune rolls.

import { sampleFaces, showDice } from "./dice-view.mjs";
import { part, showLines, showReady, showVerdict } from "./elements.mjs";
import { blameField } from "./error-view.mjs";
import { fortuneTerms, nextFortuneMove } from "./fortune.mjs";
import { explain, standardBook, wording } from "./library.mjs";
import { parseInteger } from "./typed.mjs";

function readFortuneForm() {
  const { stat, position } = part("fortune").elements;
  // A number field is empty both when it is blank and when it holds no number.
  const isBlank = position.value === "" && !position.validity.badInput;
  return { stat: stat.value, position: isBlank ? "0" : position.value, typed: part("fortune-faces").value.trim() };
}

/** The move that the form asks for. A refusal marks the field that caused it. */
export function typedFortuneMove(game) {
  const { stat, position } = part("fortune").elements;
  const form = readFortuneForm();
  blameField(position, () => parseInteger(form.position, "position"));
  blameField(stat, () => standardBook.fortuneDice(fortuneTerms(form)));
  return blameField(part("fortune-faces"), () => nextFortuneMove(game, form));
}

export function showFortuneReady() {
  const pool = standardBook.fortuneDice(fortuneTerms(readFortuneForm()));
  showDice(part("fortune-dice"), pool);
  showReady(part("fortune-verdict"));
  showLines(part("fortune-reasons"), []);
  part("fortune-faces").placeholder = sampleFaces(pool);
}

/** Returns the roll in words. */
export function showFortuneRoll({ terms, pool, roll }) {
  const { stat, position } = part("fortune").elements;
  stat.value = terms.stat ?? "none";
  position.value = terms.position;

  const told = explain(standardBook, roll);
  showDice(part("fortune-dice"), pool, roll.faces, [roll.faces.indexOf(roll.face)]);
  showVerdict(part("fortune-verdict"), wording.say(`outcome.${roll.outcome}`), roll.outcome !== "failure");
  showLines(part("fortune-reasons"), told.split("\n"));
  part("fortune-faces").placeholder = sampleFaces(pool);
  return told;
}
