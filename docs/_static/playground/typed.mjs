// Reading what people type, in a field or in the address.

import { LEVELS, LuckError, SeededDice, standardBook, wording } from "./library.mjs";
import { FUDGE } from "./visitor-roll.mjs";

const LONGEST_QUOTE = 24;

export function refuse(message) {
  throw new LuckError("invalid_request", message);
}

/** Runs an action. Returns why it was refused, or "" if it was not. */
export function refusalOf(action) {
  try {
    action();
    return "";
  } catch (error) {
    if (error instanceof LuckError) return error.message;
    throw error;
  }
}

export function quote(text) {
  if (text.length <= LONGEST_QUOTE) return `“${text}”`;
  return `“${text.slice(0, LONGEST_QUOTE)}…”`;
}

export function parseInteger(text, name) {
  const digits = text.trim().replace("−", "-");
  if (/^[+-]?\d{1,9}$/.test(digits)) return Number(digits);
  const rule = `The ${name.replace("_", " ")} is a whole number of up to nine digits`;
  if (digits === "") refuse(`${rule}.`);
  refuse(`${rule}, not ${quote(text)}.`);
}

/** No stat is null, which is not a stat of 0. */
export function parseStat(text) {
  if (/^(none)?$/i.test(text.trim())) return null;
  return parseInteger(text, "stat");
}

export function parseLevel(text) {
  const lettersOf = (name) => name.toLowerCase().replace(/[\s_-]/g, "");
  for (const level of LEVELS) {
    if (/^\d+$/.test(text) && Number(text) === level) return level;
    if (lettersOf(text) === lettersOf(wording.say(`level.${level}`))) return level;
  }
  refuse(`A level is 1 to ${LEVELS.length} or a name, not ${quote(text)}.`);
}

export function parsePool(text) {
  const pool = [];
  // A space parts dice too, because an address turns + into one.
  for (const term of text.trim().split(/[\s+]+/)) {
    const match = /^([1-9]\d?)?d(\d{1,4})$/i.exec(term);
    if (!match) refuse(`Write dice like 3d10 or d20+2d8, not ${quote(text)}.`);
    const [, count = "1", sides] = match;
    pool.push(...Array(Number(count)).fill(Number(sides)));
  }
  return standardBook.pool(pool);
}

/** "on" is refused: some addresses carry it for every option, whether or not it was set. */
export function parseSwitch(text, name) {
  if (/^(|1|true)$/i.test(text)) return true;
  if (/^(0|false)$/i.test(text)) return false;
  refuse(`${name} is 1 or 0, not ${quote(text)}.`);
}

export function parseChoice(text, name, choices) {
  const choice = text.toLowerCase();
  if (!choices.includes(choice)) refuse(`${name} is one of ${choices.join(", ")}, not ${quote(text)}.`);
  return choice;
}

/** No seed is null. */
export function parseSeed(text) {
  if (text === "") return null;
  return new SeededDice(text).seed;
}

/** One face for each die of the pool. */
export function parseFaces(text, pool) {
  const numbers = pool.includes(FUDGE) ? splitSignedNumbers(text) : splitNumbers(text, pool);
  if (numbers.length !== pool.length) {
    refuse(`This throw takes ${counted(pool.length, "die", "dice")}, and you typed ${numbers.length}.`);
  }
  return pool.map((sides, index) => parseFace(numbers[index], sides, index));
}

function splitNumbers(text, pool) {
  const spaced = text.replace(/(\d) ?[-–/+] ?(?=\d)/g, "$1 ");
  const numbers = wordsLike(/^\d+$/, spaced, text);
  if (numbers.length === 1 && pool.length > 1) return splitDigits(numbers[0], pool);
  return numbers;
}

/** Where a face may be -1, a dash cannot part two faces. */
function splitSignedNumbers(text) {
  return wordsLike(/^[+-]?\d+$/, text.replaceAll("−", "-"), text);
}

function wordsLike(pattern, text, asTyped) {
  // A phone's number pad has a comma or a point, and no space.
  const words = text.split(/[\s,.;]+/).filter(Boolean);
  if (!words.every((word) => pattern.test(word))) {
    refuse(`Faces are numbers, with spaces or commas between them, not ${quote(asTyped)}.`);
  }
  return words;
}

export function counted(count, one, many) {
  return `${count} ${count === 1 ? one : many}`;
}

function splitDigits(digits, pool) {
  if (digits.length === 1) return [digits];
  if (pool.some((sides) => sides > 10)) refuse(`Type ${pool.length} faces, with spaces or commas between them.`);
  if (digits.length === pool.length) return [...digits];
  const guess = digits.match(/10|\d/g);
  if (guess.length === pool.length && pool.includes(10)) {
    refuse(`Did you mean ${guess.join(" ")}? Put spaces or commas between the faces, or type a 10 as 0.`);
  }
  return [...digits];
}

function parseFace(digits, sides, index) {
  const face = Number(digits);
  if (sides === FUDGE) {
    if (Math.abs(face) > 1) refuse(`Die ${index + 1} is a dF, so its face is -1, 0 or 1.`);
    return face;
  }
  if (face === 0 && standardBook.tables.die_types[sides]?.shows_zero) return sides;
  if (face < 1 || face > sides) refuse(`Die ${index + 1} is a d${sides}, so its face is from 1 to ${sides}.`);
  return face;
}
