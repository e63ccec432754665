// Tells the Foundry types what this module adds. Foundry itself never reads this file.

import type { Check, FortuneRoll } from "../javascript/fortune-luck.mjs";
import type * as api from "./api.mjs";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface AssumeHookRan {
    ready: true;
  }
  interface FlagConfig {
    Actor: { "fortune-luck": { luck?: string; doublesFixed?: boolean } };
  }
  namespace Hooks {
    interface HookConfig {
      "fortune-luck.result": (
        event: { actor: Actor | null; secret: boolean } & (
          | { kind: "check"; result: Check }
          | { kind: "fortune"; result: FortuneRoll }
        ),
      ) => void;
    }
  }
  interface ModuleConfig {
    "fortune-luck": { api: typeof api };
  }
  interface RequiredModules {
    "fortune-luck": true;
  }
  interface SettingConfig {
    "fortune-luck.openTable": boolean;
    "fortune-luck.party": string[];
    "fortune-luck.preset": string;
    "core.messageMode": string; // From version 14.
  }
}
