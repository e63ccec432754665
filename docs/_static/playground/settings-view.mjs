// The fields that hold a game's settings.
// One that may be negative has no inputmode: an iPhone's number pad has no minus.

import { part } from "./elements.mjs";
import { blameField } from "./error-view.mjs";
import { PRESETS } from "./library.mjs";
import { hasDoubles, hasFaceClauses, tidySetting } from "./settings.mjs";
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

/** These fields are not hidden, or the controls below would move. */
export function disableUnusedFields() {
  const { roll, rules, difficulty, modifier } = part("terms").elements;
  // A roll has its own target.
  const hasRoll = roll.value.trim() !== "";
  difficulty.disabled = hasRoll;
  modifier.disabled = hasRoll;

  const { doubles, any_die: anyDie } = part("settings").elements;
  doubles.disabled = !hasDoubles(PRESETS[rules.value]);
  anyDie.disabled = !hasFaceClauses(PRESETS[rules.value]);
}

/** The settings that are in use, as text. Marks and refuses the first bad one. */
export function readSettingFields(currentTexts) {
  const texts = {};
  for (const field of settingFields) {
    if (field.disabled) continue;
    texts[field.name] = blameField(field, () => readSettingField(field, currentTexts));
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
