// A stand-in for the parts of Foundry VTT 13 and 14 that the module uses, from their API
// documentation. Version 14 lacks the names that it deprecates, so that using one fails.
// Each user has a browser, which runs its own copy of the module. All share the world's documents.

import assert from "node:assert/strict";
import { AsyncLocalStorage } from "node:async_hooks";
import { cpSync, existsSync, readFileSync } from "node:fs";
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

const running = new AsyncLocalStorage();
let world;

class Browser {
  // Node runs a module once, so its hooks outlive each world.
  hooks = new Map();

  constructor(userId) {
    this.userId = userId;
  }

  /** The browser whose code is running now. */
  static get current() {
    return running.getStore();
  }

  run(action) {
    return running.run(this, action);
  }

  async open(folder, manifest) {
    Object.assign(this, { modules: new Map([[manifest.id, {}]]), listeners: new Map(), isFrozen: false });
    this.hooks.set("fortune-luck.result", (event) => this.heard.push(event));
    const ownFolder = `${folder}-of-${this.userId}`;
    if (!existsSync(ownFolder)) cpSync(folder, ownFolder, { recursive: true });
    for (const file of manifest.esmodules) await this.run(() => import(pathToFileURL(join(ownFolder, file))));
    for (const name of ["init", "ready"]) this.run(() => this.hooks.get(name)?.());
  }

  clear() {
    Object.assign(this, { errors: [], ignored: [], warnings: [], heard: [], packets: [], controlled: [] });
    this.value = undefined;
  }

  select(ids) {
    // An id that no actor has stands for a plain token.
    this.controlled = ids.map((id) => world.actors.get(id)?.tokens.get(id).object ?? { actor: null });
  }

  /** Types each line at once, without waiting for the one before. */
  type(lines, selected) {
    const ids = [selected ?? []].flat();
    this.select(ids);
    for (const line of lines) {
      const message = world.generation >= 14 ? asEditorHtml(line) : line;
      const answer = this.hooks.get("chatMessage")({}, message, { speaker: { actor: ids[0] } });
      if (answer !== false) this.ignored.push(line);
    }
  }

  async runMacro(source, selected) {
    this.select([selected]);
    const macro = new Function("actor", `return (async () => { ${source} })();`);
    this.value = await macro(world.actors.get(selected));
  }
}

const BROWSERS = new Map(USERS.map((id) => [id, new Browser(id)]));

/** Tags stand for pasted markup, and any other < or > for one that was typed. */
function asEditorHtml(line) {
  const html = line.replace(/<\/?[a-z][^<>]*>|[<>]/g, (found) => HTML_ESCAPES[found] ?? found);
  return `<p>${html}</p>`;
}

/** The server adds the sender's id. It never sends a packet back to the browser that it came from. */
const socket = {
  on(channel, listener) {
    Browser.current.listeners.set(channel, listener);
  },

  async emit(channel, packet, { recipients = USERS } = {}) {
    assert(world.manifest.socket, "The manifest must ask for a socket.");
    assert.equal(channel, `module.${world.moduleId}`);
    const senderId = game.user.id;
    const json = JSON.stringify(packet);
    await world.roundTrip();
    for (const id of recipients) {
      const browser = BROWSERS.get(id);
      if (id === senderId || !game.users.get(id).active || browser.isFrozen) continue;
      browser.packets.push(JSON.parse(json));
      browser.run(() => browser.listeners.get(channel)?.(JSON.parse(json), senderId));
    }
  },
};

class Users extends Array {
  get(id) {
    return this.find((user) => user.id === id);
  }

  get activeGM() {
    return this.find((user) => user.isGM && user.active) ?? null;
  }
}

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
    await this.update({ flags: { [scope]: { [key]: value } } });
  }

  async update({ flags }) {
    assert(this.isOwner, "Only an owner can update an actor.");
    assert.deepEqual(Object.keys(flags), [world.moduleId]);
    world.writers.push(game.user.id);
    await world.roundTrip();
    this.flags = merged(this.flags, flags[world.moduleId]);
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
  configs = new Map();

  register(scope, key, config) {
    assert.equal(config.scope, "world");
    this.values.set(`${scope}.${key}`, config.default);
    this.configs.set(key, config);
  }

  get(scope, key) {
    if (scope === "core") return Browser.current.coreSettings[key] ?? assert.fail(`There is no ${key}.`);
    assert(this.values.has(`${scope}.${key}`), `${scope}.${key} is not registered.`);
    return this.values.get(`${scope}.${key}`);
  }

  async set(scope, key, value) {
    assert(game.user.isGM, "A player cannot change a world setting.");
    world.writers.push(game.user.id);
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
    this.timers = new Set();
    world = this;
    this.failing = new Set();
    const fromUuidSync = (uuid) => {
      const id = uuid.replace("Actor.", "");
      if (this.failing.has(id)) throw new Error(`${uuid} cannot be retrieved synchronously.`);
      return this.actors.get(id) ?? null;
    };
    const setTimeout = (action) => {
      const timer = { action, browser: Browser.current };
      this.timers.add(timer);
      return timer;
    };
    console.warn = (...parts) => Browser.current.warnings.push(parts.join(" "));
    const showError = (html) => Browser.current.errors.push(visibleText(html));
    const addHook = (name, handler) => Browser.current.hooks.set(name, handler);
    const users = Users.from(USERS, (id) => ({ id, name: id, isGM: id === "gm", active: true, viewedScene: "map" }));
    const activeScene = { id: "map" };
    if (generation >= 14) {
      activeScene.initialLevel = { id: "ground" };
      for (const user of users) user.viewedLevel = "ground";
    }
    Object.assign(globalThis, {
      Actor,
      CONST: { TOKEN_DISPLAY_MODES, TOKEN_DISPOSITIONS },
      Roll,
      ChatMessage: generation >= 14 ? ChatMessage14 : ChatMessage13,
      Hooks: { on: addHook, once: addHook, callAll: (name, event) => Browser.current.hooks.get(name)?.(event) },
      canvas: {
        get tokens() {
          const browser = Browser.current;
          return { controlled: browser.controlled, releaseAll: () => browser.select([]) };
        },
      },
      clearTimeout: (timer) => this.timers.delete(timer),
      foundry: { utils: { escapeHTML, fromUuidSync, randomID: () => crypto.randomUUID() } },
      game: {
        release: { generation },
        scenes: { active: activeScene },
        settings: new Settings(),
        socket,
        users,
        get modules() {
          return Browser.current.modules;
        },
        get user() {
          return users.get(Browser.current.userId);
        },
      },
      setTimeout,
      ui: { notifications: { error: showError } },
    });
  }

  async load(folder) {
    this.manifest = JSON.parse(readFileSync(join(folder, "module.json"), "utf8"));
    this.moduleId = this.manifest.id;
    for (const browser of BROWSERS.values()) await browser.open(folder, this.manifest);
    if (this.openTable) this.configure({ key: "openTable", value: true });
  }

  /** What the GM can do in the module's settings. */
  configure({ key, value }) {
    const { config, choices } = game.settings.configs.get(key);
    assert(config, `${key} is not shown in the settings.`);
    assert(!choices || value in choices, `${value} is not offered.`);
    game.settings.values.set(`${this.moduleId}.${key}`, value);
  }

  /** One user types `lines`, or runs the macro `source`. */
  async type({ faces, ...act }) {
    const [outcome] = await this.together({ acts: [act], faces });
    return outcome;
  }

  async macro(details) {
    return this.type(details);
  }

  /** Several users act in the same moment. Each is given an outcome. */
  async together({ acts, faces = [] }) {
    Object.assign(this, { faces, messages: [], writers: [] });
    for (const browser of BROWSERS.values()) browser.clear();
    const macros = [];
    for (const { user, selected, lines, source, mode = "public" } of acts) {
      const browser = BROWSERS.get(user);
      browser.coreSettings = this.generation >= 14 ? { messageMode: mode } : { rollMode: V13_MODES[mode] };
      if (lines) browser.run(() => browser.type(lines, selected));
      else macros.push(browser.run(() => browser.runMacro(source, selected)));
    }
    await Promise.all([...macros, this.settle()]);
    return acts.map(({ user }) => this.outcomeFor(user));
  }

  /** A frozen browser is online, but answers nothing. */
  freeze({ user, isFrozen = true }) {
    BROWSERS.get(user).isFrozen = isFrozen;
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
  placeToken({ id, token = id, name, page = "map", floor = "ground", look = "named", isLinked = true }) {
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
    object.document = { uuid: `Token.${token}`, name, object, parent: { id: page }, ...usual, ...looks[look] };
    if (this.generation >= 14) object.document.level = floor;
    actor.tokens.set(token, object.document);
    actor.token = isLinked ? null : object.document;
  }

  movePlayer({ user, page, floor = "ground", isOnline = true }) {
    const player = game.users.find(({ id }) => id === user);
    Object.assign(player, { active: isOnline, viewedScene: isOnline ? page : null });
    if (this.generation >= 14) player.viewedLevel = isOnline ? floor : null;
  }

  failLookup({ id, fails = true }) {
    if (fails) this.failing.add(id);
    else this.failing.delete(id);
  }

  async roundTrip() {
    this.waiting += 1;
    await nextTick();
    this.waiting -= 1;
  }

  /** Time passes only while nothing else happens. */
  async settle() {
    do await nextTick();
    while (this.waiting > 0);
    const [timer] = this.timers;
    if (timer === undefined) return;
    this.timers.delete(timer);
    timer.browser.run(timer.action);
    await this.settle();
  }

  outcomeFor(user) {
    const { errors, ignored, warnings, heard, value } = BROWSERS.get(user);
    const packets = Object.fromEntries(USERS.map((id) => [id, BROWSERS.get(id).packets]));
    const { messages, writers } = this;
    return { messages, errors, ignored, warnings, heard, value, packets, writers, unused_faces: this.faces };
  }
}
