// The script's entry point: it answers chat commands such as !luck check difficulty=7.
//
// These files and the package are joined into one scope, so no two may use the same top-level name.

import { runAction } from "./actions.mjs";
import { whisperTo } from "./chat.mjs";
import { isLuckCommand, readCommand } from "./command.mjs";
import { handOverToSheets } from "./rollers.mjs";
import { forgetToken } from "./storage.mjs";

let lastAnswer = Promise.resolve();

// Commands wait their turn, so that one check is saved before the next begins.
function onChatMessage(message) {
  if (isLuckCommand(message)) lastAnswer = lastAnswer.then(() => answerCommand(message));
}

async function answerCommand(message) {
  try {
    handOverToSheets();
    await runAction(readCommand(message));
  } catch (error) {
    // An error that got out would stop every script in the game.
    whisperTo(message.playerid, error.message);
  }
}

on("ready", () => {
  on("chat:message", onChatMessage);
  on("destroy:graphic", forgetToken);
});
