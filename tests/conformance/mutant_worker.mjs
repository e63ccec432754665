// Runs one mutant of the JavaScript port after another, for mutate_port.mjs.

import { isDeepStrictEqual } from "node:util";
import { isMainThread, parentPort, workerData } from "node:worker_threads";

export const IMPORT = /^import [^;]*? from "(.+)";$/gm;

/** Runs the modules afresh, since a mutant may lie in a constant, and gives `answerLine`. */
export function loadPort(contents) {
  const bodies = contents.map((content) => content.replace(IMPORT, "").replace(/^export /gm, ""));
  return new Function(`"use strict";\n${bodies.join("\n")}\nreturn answerLine;`)();
}

export async function passes(answerLine, tables, { line, reply: expected }) {
  const reply = JSON.parse(JSON.stringify(await answerLine(tables, line)));
  return Object.keys(expected).every((key) => isDeepStrictEqual(reply[key], expected[key]));
}

// A case that has killed one mutant is likely to kill its neighbours, so it is tried early.
const killers = new Set();

async function survives({ fileName, content, places }) {
  const { modules, cases, tablesText, heartbeat } = workerData;
  if (places.length === 0) return true;
  const answerLine = loadPort([...new Map(modules).set(fileName, content).values()]);
  const tables = JSON.parse(tablesText);
  const likely = places.filter((place) => killers.has(place));
  const others = places.filter((place) => !killers.has(place));
  for (const place of [...likely, ...others]) {
    Atomics.add(heartbeat, 0, 1);
    if (await passes(answerLine, tables, cases[place])) continue;
    killers.add(place);
    return false;
  }
  return true;
}

if (!isMainThread) {
  parentPort.on("message", async (mutant) => {
    const hasSurvived = await survives(mutant).catch(() => false);
    parentPort.postMessage(hasSurvived ? "survived" : "killed");
  });
  parentPort.postMessage("ready");
}
