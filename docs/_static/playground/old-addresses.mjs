// Release 1.2.0 offered three games, each with numbers of its own. Its addresses are read as text rolls.

import { parseChoice, parseInteger } from "./typed.mjs";

const LARGEST_IN_A_ROLL = 1_000_000;

const ROLL_OF_GAME = { none: () => "", d20: attackText, "2d6": moveText, d100: underSkillText };

export class OldSettings {
  values = { game: "none", bonus: 5, target: 17, move_stat: 1, skill: 50 };

  /** Takes each item of an address in turn, and gives the item that means the same today. */
  translate(name, text) {
    if (!Object.hasOwn(this.values, name)) return { name, text };
    if (name === "game") this.values.game = parseChoice(text, name, Object.keys(ROLL_OF_GAME));
    else this.values[name] = parseInteger(text, name);
    return { name: "roll", text: ROLL_OF_GAME[this.values.game](this.values) };
  }
}

function attackText({ bonus, target }) {
  const bothFit = bonus === toFit(bonus) && target === toFit(target);
  if (!bothFit) return attackText({ bonus: 0, target: toFit(target - bonus) });
  return `d20${withSign(bonus)} >= ${target} crit 20 fumble 1`;
}

function moveText({ move_stat: stat }) {
  return `2d6${withSign(toFit(stat))} >= 7/10`;
}

function underSkillText({ skill }) {
  if (skill <= 0) return "d100 <= 0 fumble 100";
  const target = toFit(skill);
  return `d100 <= ${target}/${Math.floor(target / 5)} fumble 100`;
}

/** No throw can tell a larger number from the largest that a roll may hold. */
function toFit(number) {
  return Math.max(-LARGEST_IN_A_ROLL, Math.min(number, LARGEST_IN_A_ROLL));
}

function withSign(number) {
  return number < 0 ? String(number) : `+${number}`;
}
