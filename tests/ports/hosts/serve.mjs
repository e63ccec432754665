// Lets the tests drive a stand-in: one JSON call on each line in, and one JSON reply on each line out.

import { createInterface } from "node:readline";
import { FoundryStandIn } from "./foundry.mjs";
import { Roll20StandIn } from "./roll20.mjs";

const STAND_INS = { foundry: FoundryStandIn, roll20: Roll20StandIn };
let host;

async function answer({ method, details }) {
  if (method !== "start") return host[method](details);
  host = new STAND_INS[details.host](details);
  return host.load(details.plugin);
}

for await (const line of createInterface({ input: process.stdin })) {
  try {
    const value = await answer(JSON.parse(line));
    console.log(JSON.stringify({ value: value ?? null }));
  } catch (error) {
    console.log(JSON.stringify({ crash: error.stack }));
  }
}
