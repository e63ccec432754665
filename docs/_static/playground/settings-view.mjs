// The fields that hold a game's settings.

import { part } from "./elements.mjs";
import { GAME_ROLLS } from "./game-rolls.mjs";
import { tidySetting } from "./settings.mjs";
import { refusalOf, refuse } from "./typed.mjs";

const LUCK_DIE_FIELDS = ["difficulty", "modifier"];

export const SETTING_FORMS = [part("terms"), part("settings")];
const settingFields = SETTING_FORMS.flatMap((form) => [...form.querySelectorAll("[name]")]);

export function showSettings(texts) {
  for (const field of settingFields) {
    if (field.type === "checkbox") field.checked = texts[field.name] === "1";
    else field.value = texts[field.name];
  }
  showFieldsOfChosenRoll();
}

export function showFieldsOfChosenRoll() {
  const form = part("terms");
  const names = GAME_ROLLS[form.elements.game.value]?.fields ?? LUCK_DIE_FIELDS;
  for (const field of form.querySelectorAll("input")) field.closest("label").hidden = !names.includes(field.name);
}

/** The settings that are on show, as text. Marks and refuses the first bad one. */
export function readSettingFields() {
  const texts = {};
  for (const field of settingFields) {
    if (field.closest("label").hidden) continue;
    const refusal = refusalOf(() => (texts[field.name] = tidySetting(field.name, textOf(field))));
    if (refusal) {
      field.setAttribute("aria-invalid", "true");
      refuse(refusal);
    }
  }
  return texts;
}

function textOf(field) {
  if (field.type !== "checkbox") return field.value;
  return field.checked ? "1" : "0";
}
