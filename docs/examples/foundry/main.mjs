// The module's entry point: it hooks the chat command, the macro API and the socket into Foundry.

import * as api from "./api.mjs";
import { makeChange } from "./changes.mjs";
import { onChatMessage } from "./command.mjs";
import { listen } from "./socket.mjs";
import { MODULE_ID, registerSettings } from "./storage.mjs";

Hooks.once("init", () => {
  registerSettings();
  game.modules.get(MODULE_ID).api = { ...api };
});

Hooks.once("ready", () => listen(makeChange));

Hooks.on("chatMessage", onChatMessage);
