// Makes small faults in the JavaScript port's rules, and lists those that no vector notices:
//
//   node tests/conformance/mutate_port.mjs [FOLDER_OF_VECTORS]
//
// Stryker's instrumenter, installed in a temporary folder, puts every mutant behind a switch. So one
// process tries them all, each on the vectors that reach it. The port's files are only read.
//
// A survivor calls for a new case in the vectors, unless it changes no reply, or changes only what the
// protocol does not compare: steps, messages, extra keys, and what only a JavaScript caller can ask.

import { execSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath, pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";

const INSTRUMENTER = "@stryker-mutator/instrumenter";
const VERSION = "8.7.1";
const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PORT = join(ROOT, "docs/examples/javascript");
const VECTORS = process.argv[2] ?? join(ROOT, "src/fortune_luck/conformance/vectors");
const IMPORT = /^import [^;]*? from "(.+)";$/gm;
// A mutant that runs this often in one case is in an endless loop.
const MOST_HITS = 100_000;

// For the calls that take a step or a message, the place of the first argument that is not compared.
const FIRST_UNCOMPARED = {
  record: 0,
  refusal: 0,
  unexpected: 0,
  invalidRequest: 0,
  invalidRules: 0,
  invalidLuck: 0,
  invalidSave: 0,
  invalidFaces: 0,
  LuckError: 1,
};
const stepsAndMessages = {
  shouldIgnore({ listKey, key, parent }) {
    if (listKey !== "arguments") return undefined;
    const name = parent.callee.property?.name ?? parent.callee.name;
    return key >= FIRST_UNCOMPARED[name] ? "a step or a message" : undefined;
  },
};

/** The module and all that it imports, each after those that it needs. */
function readModules(name, modules = new Map()) {
  if (modules.has(name)) return modules;
  const content = readFileSync(join(PORT, name), "utf8");
  for (const [, imported] of content.matchAll(IMPORT)) readModules(join(name, "..", imported), modules);
  return modules.set(name, content);
}

async function instrument(modules) {
  const folder = mkdtempSync(join(tmpdir(), "mutate-port-"));
  try {
    writeFileSync(join(folder, "package.json"), JSON.stringify({ dependencies: { [INSTRUMENTER]: VERSION } }));
    execSync("npm install --ignore-scripts --no-audit --no-fund --loglevel=error", { cwd: folder });
    // Only a module in that folder can import the package by its name.
    const entry = join(folder, "entry.mjs");
    writeFileSync(entry, `export { Instrumenter } from "${INSTRUMENTER}";`);
    const { Instrumenter } = await import(pathToFileURL(entry));
    const silence = { debug() {}, info() {}, warn: console.error, isDebugEnabled: () => false };
    const files = [...modules].map(([name, content]) => ({ name, content, mutate: true }));
    const options = { plugins: null, excludedMutations: [], ignorers: [stepsAndMessages] };
    return await new Instrumenter(silence).instrument(files, options);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A function that runs the modules afresh, since a mutant may lie in a constant, and gives `answerLine`. */
function makeLoader(files) {
  const bodies = files.map(({ content }) => content.replace(IMPORT, "").replace(/^export /gm, ""));
  return new Function(`"use strict";\n${bodies.join("\n")}\nreturn answerLine;`);
}

function readCases() {
  const files = readdirSync(VECTORS).filter((name) => name.endsWith(".json"));
  const cases = files.flatMap((name) => JSON.parse(readFileSync(join(VECTORS, name), "utf8")).cases);
  return cases.map(({ id, request, reply }) => ({ id, line: JSON.stringify(request), expected: reply }));
}

function passes(answerLine, tables, { line, expected }) {
  switches.hitCount = 0;
  const reply = JSON.parse(JSON.stringify(answerLine(tables, line)));
  return Object.keys(expected).every((key) => isDeepStrictEqual(reply[key], expected[key]));
}

function survives(mutant) {
  const reaches = ({ id }) => coverage.static[mutant.id] || coverage.perTest[id][mutant.id];
  switches.activeMutant = mutant.id;
  switches.hitCount = 0;
  try {
    const answerLine = load();
    const tables = JSON.parse(tablesText);
    return cases.filter(reaches).every((each) => passes(answerLine, tables, each));
  } catch {
    return false;
  }
}

function describe({ fileName, location: { start, end }, replacement }) {
  const lines = modules.get(fileName).split("\n").slice(start.line, end.line + 1);
  lines.push(lines.pop().slice(0, end.column));
  const original = lines.join("\n").slice(start.column);
  const shorten = (code) => code.replace(/\s+/g, " ").slice(0, 70);
  return `${fileName}:${start.line + 1}:${start.column + 1}  ${shorten(original)}  ->  ${shorten(replacement)}`;
}

const modules = readModules(join("src", "protocol.mjs"));
const tablesText = readFileSync(join(PORT, "rules.json"), "utf8");
const cases = readCases();
const instrumented = await instrument(modules);
const load = makeLoader(instrumented.files);

// The instrumented code reads its switches here, and notes which mutants each case reaches.
const coverage = { static: {}, perTest: {} };
const switches = { mutantCoverage: coverage, hitLimit: MOST_HITS };
globalThis.__stryker__ = switches;

const unmutated = load();
for (const each of cases) {
  switches.currentTestId = each.id;
  if (!passes(unmutated, JSON.parse(tablesText), each)) throw new Error(`The port fails ${each.id} as it is.`);
}
// From here on, what is reached is of no interest.
switches.currentTestId = "mutated";

const mutants = instrumented.mutants.filter(({ status }) => status !== "Ignored");
const survivors = mutants.filter(survives);
for (const mutant of survivors) console.log(describe(mutant));
const killed = mutants.length - survivors.length;
console.log(`${mutants.length} mutants, ${cases.length} vectors: ${killed} killed, ${survivors.length} survive.`);
