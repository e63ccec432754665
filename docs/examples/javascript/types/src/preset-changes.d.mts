/** @type {import("./types.mjs").PresetChanges} */
export const PRESET_CHANGES: import("./types.mjs").PresetChanges;
