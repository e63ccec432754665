// Who may see a roll. Version 14 renamed the setting, its values and the method that applies it.

/** The mode that this user has chosen under the chat log. */
export function chosenMode() {
  if (game.release.generation >= 14) return game.settings.get("core", "messageMode");
  return game.settings.get("core", "rollMode") ?? "publicroll";
}

/** @param {string} mode */
export function isBlind(mode) {
  return mode === "blind" || mode === "blindroll";
}

/** @param {string} mode */
export function isSelf(mode) {
  return mode === "self" || mode === "selfroll";
}

/** @param {string} mode */
export function isPrivate(mode) {
  return isBlind(mode) || isSelf(mode) || mode === "gm" || mode === "gmroll";
}

/**
 * ChatMessage.create does not apply the chosen mode, so without this a blind check goes to everyone.
 * @param {ChatMessage.CreateData} message
 * @param {string} mode
 */
export function withMode(message, mode) {
  if (game.release.generation >= 14) {
    // @ts-expect-error The types are those of version 13.
    return /** @type {ChatMessage.CreateData} */ (ChatMessage.applyMode(message, mode));
  }
  return ChatMessage.applyRollMode(message, /** @type {CONST.DICE_ROLL_MODES} */ (mode));
}
