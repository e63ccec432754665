// A stand-in for the parts of Roll20's Mod sandbox that the script uses, from its help pages and wiki.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setImmediate as nextTick } from "node:timers/promises";
import { createContext, runInContext } from "node:vm";
import { nextFace, visibleText } from "./common.mjs";

const PLAYERS = ["gm", "ann", "bob"];
// Inline rolls, attributes, abilities, queries, templates, macros, links, emphasis, code,
// a command and a second message.
const ACTED_ON = /\[\[|[@%?&]\{|(^|\s)#\w|\]\(|:\/\/|\*|``|^[/!]|\n/;
const WHISPER = /^\/w (?:(gm)|"([^"]+)") /;

const TOKEN_LOOKS = {
  named: {},
  hidden: { layer: "gmlayer" },
  no_nameplate: { showname: false },
  owners_nameplate: { showplayers_name: false },
};

function matches(fields, wanted, { caseInsensitive = false } = {}) {
  const comparable = (value) => (caseInsensitive ? String(value).toLowerCase() : value);
  return Object.entries(wanted).every(([name, value]) => comparable(fields[name]) === comparable(value));
}

export class Roll20StandIn {
  constructor({ characters, openTable }) {
    this.openTable = openTable;
    this.handlers = new Map();
    this.objects = new Map();
    this.campaign = new Map([["playerpageid", "map"], ["playerspecificpages", false]]);
    for (const id of PLAYERS) this.add("player", id, { _displayname: id, _online: true, speakingas: "" });
    for (const [id, { name, owner }] of Object.entries(characters)) {
      this.add("character", id, { name, controlledby: owner });
      this.placeToken({ id, name });
    }
    this.sandbox = createContext({
      state: {},
      on: (event, handler) => this.handlers.set(event, handler),
      getObj: (type, id) => this.objects.get(`${type}/${id}`),
      findObjs: (wanted, options) =>
        [...this.objects.values()].filter(({ fields }) => matches(fields, wanted, options)),
      Campaign: () => this.campaign,
      playerIsGM: (id) => id === "gm",
      randomInteger: (sides) => nextFace(this.faces, sides),
      sendChat: (speakingAs, input) => this.receive(input),
    });
  }

  load(file) {
    this.script = readFileSync(file, "utf8");
    if (this.openTable) this.script = this.script.replace("OPEN_TABLE = false", "OPEN_TABLE = true");
    this.givenNames = Object.keys(this.sandbox);
    runInContext(this.script, this.sandbox);
    this.handlers.get("ready")();
  }

  /** Starts the sandbox again, as saving a script does. `stored` takes the place of the script's state. */
  restart({ stored }) {
    if (stored) this.sandbox.state.FortuneLuck = stored;
    runInContext(this.script, this.sandbox);
    this.handlers.get("ready")();
  }

  add(type, id, given) {
    const fields = { _type: type, ...given };
    const get = (name) => {
      assert(name in fields, `A ${type} has no ${name}.`);
      return fields[name];
    };
    this.objects.set(`${type}/${id}`, { id, get, fields });
  }

  change({ type, id, fields }) {
    Object.assign(this.objects.get(`${type}/${id}`).fields, fields);
  }

  async type({ lines, user, selected, faces = [], totals }) {
    Object.assign(this, { faces, messages: [] });
    for (const content of lines) {
      const message = { type: content.startsWith("!") ? "api" : "general", content, playerid: user };
      if (selected) message.selected = [selected].flat().map((id) => ({ _type: "graphic", _id: `token-${id}` }));
      if (totals) message.inlinerolls = totals.map((total) => ({ results: { total } }));
      this.handlers.get("chat:message")(message);
    }
    await nextTick();
    // Only what JSON can hold outlasts a session.
    this.sandbox.state = JSON.parse(JSON.stringify(this.sandbox.state));
    return { messages: this.messages, unused_faces: this.faces };
  }

  receive(input) {
    const whisper = WHISPER.exec(input);
    const html = input.replace(WHISPER, "");
    let readers = PLAYERS;
    if (whisper) readers = [whisper[1] ?? whisper[2]];
    this.messages.push({ text: visibleText(html), readers, has_live_syntax: ACTED_ON.test(html) });
  }

  saved({ id }) {
    return this.sandbox.state.FortuneLuck?.lucks[id];
  }

  store({ id, luck }) {
    this.sandbox.state.FortuneLuck ??= { lucks: {}, party: [] };
    this.sandbox.state.FortuneLuck.lucks[id] = luck;
  }

  /** Puts down one of a character's tokens, in place of any that has the same `token`. */
  placeToken({ id, token = id, name, page = "map", look = "named", isLinked = true }) {
    assert(look in TOKEN_LOOKS, `No token looks ${look}.`);
    const usual = { layer: "objects", showname: true, showplayers_name: true, bar1_link: isLinked ? "hp" : "" };
    this.add("graphic", `token-${token}`, { name, represents: id, _pageid: page, ...usual, ...TOKEN_LOOKS[look] });
  }

  movePlayer({ user, page, isOnline = true }) {
    this.change({ type: "player", id: user, fields: { _online: isOnline } });
    const ownPages = { ...this.campaign.get("playerspecificpages"), [user]: page };
    if (page === this.campaign.get("playerpageid")) delete ownPages[user];
    this.campaign.set("playerspecificpages", Object.keys(ownPages).length > 0 && ownPages);
  }

  remove({ id }) {
    this.objects.delete(`character/${id}`);
  }

  removeToken({ token }) {
    const graphic = this.objects.get(`graphic/token-${token}`);
    this.objects.delete(`graphic/token-${token}`);
    this.handlers.get("destroy:graphic")?.(graphic);
  }

  /** What another script in the game can see of this one. */
  traces() {
    const declared = [...this.script.matchAll(/^(?:const|let|var|class|function) (\w+)/gm)].map(([, name]) => name);
    const isVisible = (name) => runInContext(`typeof ${name}`, this.sandbox) !== "undefined";
    const added = Object.keys(this.sandbox).filter((name) => !this.givenNames.includes(name));
    return { names: [...declared.filter(isVisible), ...added], state: Object.keys(this.sandbox.state) };
  }
}
