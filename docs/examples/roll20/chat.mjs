// Plain text, sent to the chat.

import { playerName } from "./characters.mjs";

const SENDER = "Luck";
// What HTML or Roll20 would act on: [[1d6]], @{attribute}, %{ability}, #macro, ?{query},
// &{template}, [a](link), *emphasis*, `code`, and the / or ! that starts a command.
const CHAT_SYNTAX = /[&<>"[\]{}|@%#?$*`~\\/!]/g;

export function tellEveryone(text) {
  sendChat(SENDER, asChatHtml(text));
}

export function whisperTo(playerId, text) {
  sendWhisper(whisperTarget(playerId), text);
}

export function whisperToGm(text) {
  sendWhisper("gm", text);
}

function sendWhisper(target, text) {
  sendChat(SENDER, `/w ${target} ${asChatHtml(text)}`, null, { noarchive: true });
}

/** A whisper goes by name, which cannot be escaped there. If the name is unsafe or shared, the GM is told. */
function whisperTarget(playerId) {
  const name = playerName(playerId);
  if (name === null || asChatHtml(name) !== name) return "gm";
  const namesakes = findObjs({ _type: "player", _displayname: name }, { caseInsensitive: true });
  if (namesakes.length > 1) return "gm";
  return `"${name}"`;
}

function asChatHtml(text) {
  const inert = text.replace(CHAT_SYNTAX, (character) => `&#${character.charCodeAt(0)};`);
  // A real line break would start a new message, outside any whisper.
  return inert.replace(/\r\n|\r|\n/g, "<br>");
}
