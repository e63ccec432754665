// The module's entry point: it hooks the chat command and the macro API into Foundry.

import * as api from "./api.mjs";
import { onChatMessage } from "./command.mjs";
import { MODULE_ID, registerPartySetting } from "./storage.mjs";

Hooks.once("init", () => {
  registerPartySetting();
  game.modules.get(MODULE_ID).api = { ...api };
});

Hooks.on("chatMessage", onChatMessage);
