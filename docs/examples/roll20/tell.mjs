// Who is told what. Unless the table is open, a character's luck is for its own players and the GM.
// The luck of a secret check is for no player, at any table.

import { explain } from "../javascript/fortune-luck.mjs";
import { ownerIds } from "./characters.mjs";
import { tellEveryone, whisperTo, whisperToGm } from "./chat.mjs";
import { characterName, publicName } from "./names.mjs";
import { OPEN_TABLE, wording } from "./rules.mjs";
import { loadBook } from "./storage.mjs";

export function tellCheck(result, { rollerId, token, name, touchedIds, secret }) {
  const allTouched = touchedIds.map((id) => characterName(id));
  const wholeStory = explain(loadBook(), result, { wording, roller: name, touched: allTouched });
  if (OPEN_TABLE && !secret) return tellEveryone(wholeStory);

  if (publicName(rollerId, token) !== null) {
    const touched = touchedIds.map((id) => publicName(id)).filter((each) => each !== null);
    tellEveryone(explain(loadBook(), result, { secret: true, wording, roller: name, touched }));
    const ownStory = explain(loadBook(), forOwnPlayer(result), { wording, roller: name, touched });
    const readerIds = secret ? [] : ownerIds(rollerId);
    for (const playerId of readerIds) whisperTo(playerId, ownStory);
  }
  return whisperToGm(wholeStory);
}

export function tellFortune(result, { rollerId, token, name }) {
  const text = explain(loadBook(), result, { wording, roller: name });
  if (rollerId !== null && publicName(rollerId, token) === null) return whisperToGm(text);
  return tellEveryone(text);
}

/** The GM is told too, and takes any karma. */
export function tellDoubles({ doubles, karma }, { rollerId, name }) {
  const choice = doubles ? "Doubles count." : "Doubles do not count.";
  const cost = karma ? " The change costs karma." : "";
  const text = `${name}: ${choice}${cost}`;
  for (const playerId of ownerIds(rollerId)) whisperTo(playerId, text);
  whisperToGm(text);
}

/** The step for a companion's pull holds that companion's level. */
function forOwnPlayer(result) {
  const steps = result.steps.filter((step) => step.ruling !== "companions");
  return { ...result, steps };
}
