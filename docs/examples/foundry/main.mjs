// The module's entry point: it hooks the chat command and the macro API into Foundry.

import * as api from "./api.mjs";
import { onChatMessage } from "./command.mjs";
import { MODULE_ID, registerSettings } from "./storage.mjs";

Hooks.once("init", () => {
  registerSettings();
  game.modules.get(MODULE_ID).api = { ...api };
});

Hooks.on("chatMessage", onChatMessage);
