// Showing why something was refused, in sight of the field that caused it.

import { part } from "./elements.mjs";

/** Runs `read`, and marks the field if it refuses. */
export function blameField(field, read) {
  try {
    return read();
  } catch (error) {
    field.setAttribute("aria-invalid", "true");
    throw error;
  }
}

export function clearErrors() {
  for (const box of document.querySelectorAll(".pg-error")) box.textContent = "";
  for (const field of document.querySelectorAll(".pg [aria-invalid]")) field.removeAttribute("aria-invalid");
}

/** It goes under the field that is marked, or else under the Roll button. */
export function showError(message, event) {
  const field = document.querySelector(".pg [aria-invalid]");
  const box = field ? field.form.querySelector(".pg-error") : part("check-error");
  box.textContent = message;
  if (field) box.style.top = `${field.offsetTop + field.offsetHeight}px`;
  else part("readout").scrollTop = 0;

  // Leaving a field may be the start of a press elsewhere, which a scroll would spoil.
  const isLeavingField = event.type === "change" && document.activeElement !== event.target;
  if (isLeavingField) return;
  field?.focus({ preventScroll: true });
  box.scrollIntoView({ block: "nearest" });
}
