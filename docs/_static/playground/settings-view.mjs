// The fields that hold a game's settings.

import { part } from "./elements.mjs";
import { tidySetting } from "./settings.mjs";
import { refusalOf, refuse } from "./typed.mjs";
import { validateTypedRoll } from "./visitor-roll.mjs";

export const SETTING_FORMS = [part("terms"), part("settings")];
const settingFields = SETTING_FORMS.flatMap((form) => [...form.querySelectorAll("[name]")]);

export function showSettings(texts) {
  for (const field of settingFields) {
    if (field.type === "checkbox") field.checked = texts[field.name] === "1";
    else field.value = texts[field.name];
  }
  disableUnusedFields();
}

/** A roll has its own target. These fields are not hidden, or the controls below would move. */
export function disableUnusedFields() {
  const { roll, difficulty, modifier } = part("terms").elements;
  const hasRoll = roll.value.trim() !== "";
  difficulty.disabled = hasRoll;
  modifier.disabled = hasRoll;
}

/** The settings that are in use, as text. Marks and refuses the first bad one. */
export function readSettingFields(currentTexts) {
  const texts = {};
  for (const field of settingFields) {
    if (field.disabled) continue;
    const refusal = refusalOf(() => (texts[field.name] = readSettingField(field, currentTexts)));
    if (refusal) {
      field.setAttribute("aria-invalid", "true");
      refuse(refusal);
    }
  }
  return texts;
}

function readSettingField(field, currentTexts) {
  const text = textOf(field);
  if (field.name === "roll" && text.trim() !== currentTexts.roll) validateTypedRoll(text);
  return tidySetting(field.name, text);
}

function textOf(field) {
  if (field.type !== "checkbox") return field.value;
  return field.checked ? "1" : "0";
}
