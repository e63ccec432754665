// A stand-in for the parts of Foundry VTT 13 and 14 that the module uses, from their API
// documentation. Version 14 lacks the names that it deprecates, so that using one fails.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTick } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { nextFace, visibleText } from "./common.mjs";

const USERS = ["gm", "ann", "bob"];
const TOKEN_DISPLAY_MODES = { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 };
const TOKEN_DISPOSITIONS = { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 };
const V13_MODES = { public: "publicroll", gm: "gmroll", blind: "blindroll", self: "selfroll" };
// Inline rolls, content links and web addresses, which are sought after entities are decoded.
const ENRICHED = /\[\[.*\]\]|@\w+\[|https?:\/\//;
const HTML_ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };

// Node runs a module once, so its hooks outlive each world.
const hooks = new Map();
let world;

class Actor {
  constructor(id, { name, owner }) {
    Object.assign(this, { id, name, owner, uuid: `Actor.${id}`, flags: {}, token: null, tokens: new Map() });
  }

  /** Those in the scene that this user views. */
  getActiveTokens() {
    const inScene = this.getDependentTokens().filter((token) => token.parent.id === game.user.viewedScene);
    return inScene.map((token) => token.object);
  }

  getDependentTokens() {
    return [...this.tokens.values()];
  }

  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }

  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  testUserPermission(user, level) {
    assert.equal(level, "OWNER");
    return user.isGM || user.id === this.owner;
  }

  /** What a macro learns from being given an actor, without looking into its flags. */
  toJSON() {
    return { name: this.name };
  }

  getFlag(scope, key) {
    assert.equal(scope, world.moduleId);
    return this.flags[key];
  }

  async setFlag(scope, key, value) {
    assert.equal(scope, world.moduleId);
    await world.roundTrip();
    this.flags[key] = merged(this.flags[key], value);
  }
}

function merged(old, value) {
  if (old?.constructor !== Object || value?.constructor !== Object) return value;
  const entries = Object.entries(value).map(([key, inner]) => [key, merged(old[key], inner)]);
  return { ...old, ...Object.fromEntries(entries) };
}

class Roll {
  constructor(formula) {
    assert.match(formula, /^(0|1d\d+( \+ 1d\d+)*)$/);
    this.formula = formula;
  }

  async evaluate({ allowInteractive = true } = {}) {
    await world.roundTrip();
    const terms = [...this.formula.matchAll(/d(\d+)/g)];
    this.dice = terms.map(([, sides]) => ({ total: nextFace(world.faces, Number(sides)) }));
    this.interactive = allowInteractive;
    return this;
  }
}

class ChatMessage {
  static getSpeaker({ actor, token, alias }) {
    return { actor: actor.id, alias: alias ?? token?.name ?? actor.name };
  }

  static getSpeakerActor(speaker) {
    return world.actors.get(speaker.actor) ?? null;
  }

  static async create({ content, speaker, rolls = [], whisper = [], blind = false }) {
    assert(rolls.every((roll) => roll instanceof Roll && roll.dice), "Each roll must be evaluated.");
    assert.match(content, /<\w+>/, "Content with no element is replaced by the rolls.");
    await world.roundTrip();
    const text = visibleText(content);
    // Only a message with rolls is hidden from its author.
    const hidesFromAuthor = blind && rolls.length > 0;
    const canRead = (id) => whisper.length === 0 || whisper.includes(id) || (id === game.user.id && !hidesFromAuthor);
    world.messages.push({
      text: text.replaceAll("\u2060", ""),
      readers: USERS.filter(canRead),
      has_live_syntax: ENRICHED.test(text),
      // The others are told that someone rolled in private.
      noticed_by: USERS.filter((id) => canRead(id) || rolls.length > 0),
      speaker: speaker?.alias,
      speaker_actor: world.actors.get(speaker?.actor),
      rolls: rolls.map(({ formula, interactive }) => ({ formula, interactive })),
    });
  }
}

class ChatMessage13 extends ChatMessage {
  static applyRollMode(data, rollMode) {
    const mode = Object.keys(V13_MODES).find((name) => V13_MODES[name] === rollMode);
    return withVisibility(data, mode);
  }
}

class ChatMessage14 extends ChatMessage {
  static applyMode(data, mode) {
    return withVisibility(data, mode);
  }
}

function withVisibility(data, mode) {
  const whisper = { public: [], gm: ["gm"], blind: ["gm"], self: [game.user.id] }[mode];
  assert(whisper, `There is no mode ${mode}.`);
  return Object.assign(data, { whisper, blind: mode === "blind" });
}

class Settings {
  values = new Map();

  register(scope, key, config) {
    assert.equal(config.scope, "world");
    this.values.set(`${scope}.${key}`, config.default);
  }

  get(scope, key) {
    assert(this.values.has(`${scope}.${key}`), `${scope}.${key} is not registered.`);
    return this.values.get(`${scope}.${key}`);
  }

  async set(scope, key, value) {
    assert(game.user.isGM, "A player cannot change a world setting.");
    await world.roundTrip();
    this.values.set(`${scope}.${key}`, JSON.parse(JSON.stringify(value)));
  }
}

function escapeHTML(text) {
  return text.replace(/[&<>"']/g, (character) => HTML_ESCAPES[character]);
}

export class FoundryStandIn {
  constructor({ generation, characters, openTable }) {
    this.generation = generation;
    this.openTable = openTable;
    this.actors = new Map(Object.entries(characters).map(([id, fields]) => [id, new Actor(id, fields)]));
    this.waiting = 0;
    for (const [id, { name }] of Object.entries(characters)) this.placeToken({ id, name });
    hooks.set("fortune-luck.result", (event) => this.heard.push(event));
    world = this;
    this.failing = new Set();
    const fromUuidSync = (uuid) => {
      const id = uuid.replace("Actor.", "");
      if (this.failing.has(id)) throw new Error(`${uuid} cannot be retrieved synchronously.`);
      return this.actors.get(id) ?? null;
    };
    console.warn = (...parts) => this.warnings.push(parts.join(" "));
    const showError = (html) => this.errors.push(visibleText(html));
    const addHook = (name, handler) => hooks.set(name, handler);
    const users = USERS.map((id) => ({ id, name: id, isGM: id === "gm", active: true, viewedScene: "map" }));
    const scenes = { active: { id: "map" } };
    Object.assign(globalThis, {
      Actor,
      CONST: { TOKEN_DISPLAY_MODES, TOKEN_DISPOSITIONS },
      Roll,
      ChatMessage: generation >= 14 ? ChatMessage14 : ChatMessage13,
      Hooks: { on: addHook, once: addHook, callAll: (name, event) => hooks.get(name)?.(event) },
      canvas: { tokens: { controlled: [] } },
      foundry: { utils: { escapeHTML, fromUuidSync } },
      game: { release: { generation }, modules: new Map(), settings: new Settings(), users, scenes },
      ui: { notifications: { error: showError } },
    });
  }

  async load(folder) {
    const manifest = JSON.parse(readFileSync(join(folder, "module.json"), "utf8"));
    this.moduleId = manifest.id;
    game.modules.set(manifest.id, {});
    for (const file of manifest.esmodules) await import(pathToFileURL(join(folder, file)));
    hooks.get("init")();
    if (this.openTable) this.setOpenTable();
  }

  setOpenTable() {
    game.settings.values.set(`${this.moduleId}.openTable`, true);
  }

  /** Types each line at once, without waiting for the one before. */
  async type({ lines, selected, ...details }) {
    this.begin(details);
    const ids = [selected ?? []].flat();
    // An id that no actor has stands for a plain token.
    canvas.tokens.controlled = ids.map((id) => this.actors.get(id)?.tokens.get(id).object ?? { actor: null });
    for (const line of lines) {
      const message = this.generation >= 14 ? `<p>${line}</p>` : line;
      const answer = hooks.get("chatMessage")({}, message, { speaker: { actor: ids[0] } });
      if (answer !== false) this.ignored.push(line);
    }
    return this.outcome();
  }

  async macro({ source, selected, ...details }) {
    this.begin(details);
    canvas.tokens.controlled = [];
    const run = new Function("actor", `return (async () => { ${source} })();`);
    const value = await run(this.actors.get(selected));
    return { ...(await this.outcome()), value };
  }

  saved({ id }) {
    return JSON.parse(this.actors.get(id).flags.luck ?? "null");
  }

  store({ id, luck }) {
    this.actors.get(id).flags.luck = JSON.stringify(luck);
  }

  remove({ id }) {
    this.actors.delete(id);
  }

  /** Puts down one of an actor's tokens, in place of any that has the same `token`. */
  placeToken({ id, token = id, name, page = "map", look = "named", isLinked = true }) {
    const actor = this.actors.get(id);
    const object = {
      actor,
      get controlled() {
        return canvas.tokens.controlled.includes(this);
      },
    };
    const { ALWAYS, HOVER, NONE, OWNER } = TOKEN_DISPLAY_MODES;
    const looks = {
      named: {},
      named_on_hover: { displayName: HOVER },
      hidden: { hidden: true },
      no_nameplate: { displayName: NONE },
      owners_nameplate: { displayName: OWNER },
      secret: { disposition: TOKEN_DISPOSITIONS.SECRET },
    };
    assert(look in looks, `No token looks ${look}.`);
    const usual = { hidden: false, displayName: ALWAYS, disposition: TOKEN_DISPOSITIONS.NEUTRAL };
    object.document = { name, object, parent: { id: page }, ...usual, ...looks[look] };
    actor.tokens.set(token, object.document);
    actor.token = isLinked ? null : object.document;
  }

  movePlayer({ user, page, isOnline = true }) {
    const player = game.users.find(({ id }) => id === user);
    Object.assign(player, { active: isOnline, viewedScene: isOnline ? page : null });
  }

  failLookup({ id, fails = true }) {
    if (fails) this.failing.add(id);
    else this.failing.delete(id);
  }

  begin({ user, faces = [], mode = "public" }) {
    Object.assign(this, { faces, messages: [], errors: [], ignored: [], warnings: [], heard: [] });
    game.user = game.users.find(({ id }) => id === user);
    if (this.generation >= 14) game.settings.values.set("core.messageMode", mode);
    else game.settings.values.set("core.rollMode", V13_MODES[mode]);
  }

  async roundTrip() {
    this.waiting += 1;
    await nextTick();
    this.waiting -= 1;
  }

  async outcome() {
    do await nextTick();
    while (this.waiting > 0);
    const { messages, errors, ignored, warnings, heard } = this;
    return { messages, errors, ignored, warnings, heard, unused_faces: this.faces };
  }
}
