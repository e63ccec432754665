// A game is its record, played from the start. So undo, a reload and a shared link all agree.
//
// A record has `start` (the settings, as text), `moves` and `randomSeed` (for a game with no seed of
// its own). A move has a `name` and a `text`. It is "check", with any typed dice as
// "luck dice;game's dice"; or "run"; or "fortune"; or a change to one setting.

import { readFortuneMove } from "./fortune.mjs";
import { SeededDice } from "./library.mjs";
import { isSetting, parseSettings, rulebookFor, tidySetting } from "./settings.mjs";
import { parseFaces, parseSeed, quote, refuse } from "./typed.mjs";

export const CHECKS_IN_A_RUN = 50;

export function newRecord(start) {
  const [randomSeed] = crypto.getRandomValues(new Uint32Array(1));
  return { start, moves: [], randomSeed };
}

export function withMove(record, name, text = "") {
  return { ...record, moves: [...record.moves, { name, text }] };
}

export function withStartSetting(record, name, text) {
  return { ...record, start: { ...record.start, [name]: text } };
}

export function withSetting(record, name, text) {
  // Stepping along the scale, or through a number, is one change.
  if (record.moves.at(-1)?.name === name) return withMove(withoutLastMove(record), name, text);
  return withMove(record, name, text);
}

export function withoutLastMove(record) {
  return { ...record, moves: record.moves.slice(0, -1) };
}

export function replay(record) {
  const game = new Game(record);
  for (const move of record.moves) game.play(move);
  return game;
}

export class Game {
  constructor({ start, randomSeed }) {
    this.adopt(start);
    const { level, pool, doubles, seed } = this.settings;
    this.luck = this.book.luck({ level, pool, doubles });
    this.dice = new SeededDice(seed ?? randomSeed);
    /** The checks, and the levels that were set between them. */
    this.history = [];
    this.checks = [];
    /** Whether the latest luck dice were typed. */
    this.usesRealDice = false;
    // With no seed to honour, keep the fortune dice from echoing those of the checks.
    this.fortuneSeed = seed ?? parseSeed(`fortune ${randomSeed}`);
    /** The latest fortune roll. */
    this.fortune = null;
  }

  adopt(texts) {
    this.texts = texts;
    this.settings = parseSettings(texts);
    this.book = rulebookFor(this.settings);
    this.gameRoll = this.settings.roll;
  }

  /** After a refusal the game is spoiled: dice may have been drawn. Replay its record. */
  play({ name, text }) {
    if (name === "check") {
      this.check(text);
    } else if (name === "run") {
      for (let count = 0; count < CHECKS_IN_A_RUN; count++) this.check("");
    } else if (name === "fortune") {
      this.fortune = readFortuneMove(text, this.fortuneSeed);
    } else if (isSetting(name) && name !== "seed") {
      this.change(name, text);
    } else {
      refuse(`${quote(name)} is not a move of the game.`);
    }
  }

  change(name, text) {
    this.adopt({ ...this.texts, [name]: tidySetting(name, text) });
    const { level, pool, doubles } = this.settings;
    this.luck = { ...this.luck, pool, doubles };
    if (name !== "level") return;
    this.history.push({ result: null, from: this.luck.level, to: level });
    this.luck = { ...this.luck, level };
  }

  check(typed) {
    const [typedLuck, typedGame = ""] = typed.split(";");
    const pool = this.luckPool();
    const faces = typedLuck ? this.readLuckDice(typedLuck) : this.dice.rollAll(pool);
    const result = this.resolve(faces, typedGame);
    const { book, settings, gameRoll } = this;
    const terms = this.terms();
    const number = this.checks.length + 1;
    const entry = { result, from: this.luck.level, to: result.luck.level, number, book, settings, gameRoll, terms };
    this.history.push(entry);
    this.checks.push(entry);
    this.luck = result.luck;
    if (pool.length > 0) this.usesRealDice = typedLuck !== "";
  }

  /** The settings that bear on a check, as one text. The level is left out, since the dice move it. */
  terms() {
    const unused = this.gameRoll ? ["level", "difficulty", "modifier"] : ["level"];
    return JSON.stringify(Object.entries(this.texts).filter(([name]) => !unused.includes(name)));
  }

  checksUnderPresentSettings() {
    const terms = this.terms();
    return this.checks.filter((check) => check.terms === terms);
  }

  resolve(faces, typedGame) {
    const { book, luck, gameRoll, settings } = this;
    if (gameRoll === null) {
      return book.check(luck, faces, { difficulty: settings.difficulty, modifier: settings.modifier });
    }
    const gameThrows = typedGame ? this.readGameThrows(typedGame) : [];
    // Throw only on demand, as the library does: triple 6s and 7s draw none of the game's dice.
    while (true) {
      try {
        return gameRoll.check(book, luck, faces, gameThrows);
      } catch (error) {
        if (error.code !== "more_throws_needed") throw error;
      }
      gameThrows.push(gameRoll.throwWith(this.dice));
    }
  }

  readLuckDice(text) {
    const pool = this.luckPool();
    if (pool.length === 0) refuse("This check is told, and takes no dice. Clear them, and press Next check.");
    return parseFaces(text, pool);
  }

  readGameThrows(text) {
    const pool = this.gamePool();
    if (pool.length === 0) refuse("This check takes none of your game's dice. Clear them, and try again.");
    const faces = parseFaces(text, pool);
    const throws = [];
    while (faces.length > 0) throws.push(faces.splice(0, this.gameRoll.pool.length));
    return throws;
  }

  luckPool() {
    return this.book.diceNeeded(this.luck);
  }

  hasGameDice() {
    return this.gameRoll !== null && !this.gameRoll.isChance;
  }

  gameThrowsNeeded() {
    if (this.gameRoll === null) return 0;
    return this.book.gameThrowsNeeded(this.luck);
  }

  /** The game's own dice for the next check, one throw after another. */
  gamePool() {
    return Array.from({ length: this.gameThrowsNeeded() }, () => this.gameRoll.dice).flat();
  }

  /** At an end of the scale, "up" or "down". Elsewhere, null. */
  wayOut() {
    return this.book.tables.levels[this.luck.level].escape?.direction ?? null;
  }

  toldChecksBeforeThrow() {
    let luck = this.luck;
    let count = 0;
    while (this.book.diceNeeded(luck).length === 0) {
      luck = this.book.check(luck, []).luck;
      count += 1;
    }
    return count;
  }

  /** Someone with real dice who presses on through told checks must not have the one real throw made for them. */
  awaitsRealThrow() {
    return this.usesRealDice && this.wayOut() !== null && this.luckPool().length > 0;
  }
}
