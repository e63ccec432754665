// Writes rules.json, presets.json and wording.json as modules, because ES2020 cannot import JSON.
// `npm run generate` runs this, and then writes the type declarations.

import { readFileSync, writeFileSync } from "node:fs";

function embed({ source, target, name, type }) {
  const document = JSON.parse(readFileSync(new URL(source, import.meta.url), "utf8"));
  // An event's text must not be able to close a script element that this is pasted into.
  const literal = JSON.stringify(document).replace(/</g, "\\u003c");
  const lines = [
    `// Generated from ${source} by \`npm run generate\`. Do not edit.`,
    "",
    `/** @type {import("./types.mjs").${type}} */`,
    `export const ${name} = ${literal};`,
    "",
  ];
  writeFileSync(new URL(target, import.meta.url), lines.join("\n"));
}

embed({ source: "rules.json", target: "src/standard.mjs", name: "STANDARD", type: "Tables" });
embed({ source: "presets.json", target: "src/preset-changes.mjs", name: "PRESET_CHANGES", type: "PresetChanges" });
embed({ source: "wording.json", target: "src/english.mjs", name: "ENGLISH", type: "Catalogue" });
