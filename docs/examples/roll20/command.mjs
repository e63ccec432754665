// A chat message, read as an action, a character and options.

import { chosenCharacter } from "./characters.mjs";

const OPTION = /^(\w+)=(.+)$/;
const WHOLE_NUMBER = /^[+-]?\d+$/;
const INLINE_ROLL = /\$\[\[(\d+)\]\]/g;

export function isLuckCommand(message) {
  return message.type === "api" && /^!luck(\s|$)/.test(message.content);
}

export function readCommand(message) {
  const text = withRollTotals(message);
  const [, action = "check", ...words] = text.trim().split(/\s+/);
  const { character: characterId, ...options } = optionsIn(words);
  const character = chosenCharacter(message, characterId);
  return { action, options, character, playerId: message.playerid };
}

/** Roll20 has already thrown each [[1d4]], and left $[[0]], $[[1]] and so on in its place. */
function withRollTotals(message) {
  return message.content.replace(INLINE_ROLL, (marker, index) => {
    const roll = message.inlinerolls?.[index];
    if (roll === undefined) throw new Error(`There is no inline roll for ${marker}.`);
    return String(roll.results.total);
  });
}

/** The package validates the values, and the names of a roll's options. */
function optionsIn(words) {
  const options = new Map();
  for (const word of words) {
    const match = OPTION.exec(word);
    if (match === null) throw new Error(`Write each option as name=value, and not as ${word}.`);
    const [, name, value] = match;
    options.set(name, WHOLE_NUMBER.test(value) ? Number(value) : value);
  }
  return Object.fromEntries(options);
}
