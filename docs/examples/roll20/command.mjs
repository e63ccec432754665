// A chat message, read as an action, its options, a character and the name to show for them.

import { chosenCharacter, isOneCharacter, playerName, selectedTokens } from "./characters.mjs";
import { characterName } from "./names.mjs";
import { rollerIdOf } from "./rollers.mjs";

const OPTION = /^(\w+)=(.+)$/;
const WHOLE_NUMBER = /^[+-]?\d+$/;
const INLINE_ROLL = /\$\[\[(\d+)\]\]/g;

export function isLuckCommand(message) {
  return message.type === "api" && /^!luck(\s|$)/.test(message.content);
}

export function readCommand(message) {
  const text = withRollTotals(message);
  const [, ...words] = text.trim().split(/\s+/);
  const namesAction = words.length > 0 && !OPTION.test(words[0]);
  const action = namesAction ? words.shift() : "check";
  const { character: characterId, ...options } = optionsIn(words);
  const playerId = message.playerid;
  let tokens = selectedTokens(message);
  // These need no character, so a selection that does not name one is ignored.
  if (["fortune", "rules"].includes(action) && !isOneCharacter(tokens)) tokens = [];
  const character = chosenCharacter(characterId, tokens, playerId);
  const token = tokens.find((each) => each.get("represents") === character?.id) ?? null;
  const rollerId = character ? rollerIdOf(token?.id ?? character.id) : null;
  const name = character ? characterName(rollerId, token) : playerName(playerId);
  return { action, options, character, rollerId, token, name, playerId };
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
  let name = null;
  for (const word of words) {
    const match = OPTION.exec(word);
    if (match !== null) {
      name = match[1];
      options.set(name, optionValue(match[2]));
    } else if (name === "roll") {
      // A roll may have spaces, as in roll=d20+5 >= 17 crit 20.
      options.set(name, `${options.get(name)} ${word}`);
    } else {
      throw new Error(`Write each option as name=value, and not as ${word}.`);
    }
  }
  return Object.fromEntries(options);
}

function optionValue(text) {
  if (WHOLE_NUMBER.test(text)) return Number(text);
  if (text === "true" || text === "false") return text === "true";
  return text;
}
