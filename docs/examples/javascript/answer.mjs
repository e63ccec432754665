// Speaks the line protocol (#protocol) on stdin and stdout, so that the port can be checked:
//
//   fortune-luck verify -- node answer.mjs [RULES.json]

import { readFileSync } from "node:fs";
import process from "node:process";

import { withHouseRules } from "./house-rules.mjs";
import { answerLine } from "./src/protocol.mjs";

const tables = loadTablesOrExit(process.argv[2] ?? new URL("rules.json", import.meta.url));

function loadTablesOrExit(path) {
  try {
    const document = JSON.parse(readFileSync(path, "utf8"));
    if (!document?.format) throw new Error("It is not a rules.json from `fortune-luck export`.");
    // A document with a format replaces all the tables, so this only validates its types.
    return withHouseRules(document, document);
  } catch (error) {
    console.error(`Cannot use ${path}: ${error.message}`);
    process.exit(2);
  }
}

async function respond(line) {
  const reply = await answerLine(tables, line);
  process.stdout.write(`${JSON.stringify(reply)}\n`);
}

// Exit quietly if the reader closes the pipe.
process.stdout.on("error", () => process.exit());

// Not node:readline, which may also end a line at U+2028, a legal character in a JSON string.
let unfinishedLine = "";
process.stdin.setEncoding("utf8");
for await (const chunk of process.stdin) {
  const lines = chunk.split("\n");
  lines[0] = unfinishedLine + lines[0];
  unfinishedLine = lines.pop();
  for (const line of lines) await respond(line);
}
if (unfinishedLine !== "") await respond(unfinishedLine);
