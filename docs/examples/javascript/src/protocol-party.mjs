// The ops of the line protocol that are about a party (#protocol). Their fields have been validated.

import { SeededDice } from "./dice.mjs";
import { Party } from "./party.mjs";
import { FAIR, NO_LUCK, TEMPERED, UNNARRATED } from "./presets.mjs";
import { Rulebook } from "./rulebook.mjs";
import { invalidRequest } from "./validation.mjs";

const EXPORTED_PRESETS = new Map([
  ["tempered", TEMPERED],
  ["unnarrated", UNNARRATED],
  ["fair", FAIR],
  ["no_luck", NO_LUCK],
]);

const GRADING_KEYS = ["roll", "difficulty", "modifier", "influenced_by", "charm"];

// Each `make` gives the reply, the next party and, if it made one, the check.
export const CALLS = {
  check: { required: ["name"], optional: GRADING_KEYS, make: callCheck },
  resolve: { required: ["name", "faces"], optional: [...GRADING_KEYS, "game_throws"], make: callResolve },
  preview: { required: ["name"], optional: ["influenced_by", "charm"], make: callPreview },
  amount: { required: ["text"], optional: ["lower_is_better"], make: callAmount },
  vane: { required: ["name"], optional: [], make: callVane },
  fortune: { required: [], optional: ["stat", "position"], make: callFortune },
  join: { required: ["name", "luck"], optional: ["alone", "joins"], make: callJoin },
  leave: { required: ["name"], optional: [], make: callLeave },
};

/** A party's own rules take the place of the request's. */
function readParty(saved, book) {
  // A host that imports a preset passes it, and is refused if it is not the one that the save names.
  const preset = EXPORTED_PRESETS.get(saved.rules);
  if (preset) return Party.fromDict(saved, new Rulebook(preset));
  return saved.rules ? Party.fromDict(saved) : Party.fromDict(saved, book);
}

export function answerReach(book, { party: saved, name, events = [] }) {
  const party = readParty(saved, book);
  const levels = party.influences(name).map((other) => [other.name, other.level]);
  return { influences: Object.fromEntries(levels), touched: party.touched(name, { events }) };
}

export async function answerParty(book, { party: saved, calls, dice: savedDice }) {
  const dice = savedDice ? new SeededDice(savedDice.seed, savedDice.draws) : null;
  const party = readParty(saved, book);
  if (Boolean(saved.seed) === Boolean(dice)) throw invalidRequest("The party needs either a seed or dice.");
  if (dice === null) return makeCalls(party, calls, null);
  const reply = await makeCalls(party, calls, async (sides) => dice.rollAll(sides));
  return { ...reply, dice };
}

export function answerNewParty(book, { members, companions = null, any_seed: seed, calls }) {
  const lucks = new Map(members.map(({ name, luck }) => [name, luck]));
  if (lucks.size < members.length) throw invalidRequest("Two members have one name.");
  return makeCalls(new Party(book, lucks, companions, { seed }), calls, null);
}

async function makeCalls(first, calls, throwDice) {
  let party = first;
  let after = null;
  const results = [];
  for (const call of calls) {
    const { make } = CALLS[call.call];
    // A host may go back to an older party, so a call that is thrown away must leave no trace.
    if (throwDice === null) await make(party, call, { after, throwDice });
    const made = await make(party, call, { after, throwDice });
    party = made.party;
    after = made.check ?? after;
    results.push(made.reply);
  }
  return { results, party };
}

function termsOfCall({ roll, difficulty, modifier, influenced_by: influencedBy, charm }) {
  return { roll, difficulty, modifier, influencedBy, charm };
}

function madeCheck({ result, party }) {
  return { check: result, party, reply: { faces: result.faces, game_throws: result.game_throws, grade: result.grade } };
}

async function callCheck(party, call, { throwDice }) {
  if (throwDice === null) return madeCheck(party.play(call.name, termsOfCall(call)));
  return madeCheck(await party.playAsync(call.name, { ...termsOfCall(call), throwDice }));
}

function callResolve(party, call) {
  const terms = { ...termsOfCall(call), gameThrows: call.game_throws };
  // This is how a host's grader falls back on the bundled one.
  if (!call.roll) terms.grader = (value, difficulty) => party.book.grade(value, difficulty);
  return madeCheck(party.check(call.name, call.faces, terms));
}

function callPreview(party, { name, influenced_by: influencedBy, charm }) {
  const terms = { influencedBy, charm };
  const { kept, countdowns, played_level } = party.preview(name, terms);
  const dice = party.diceNeeded(name, terms);
  return { party, reply: { dice, kept, game_throws: party.gameThrowsNeeded(name, terms), countdowns, played_level } };
}

function madeAmount({ result, party }) {
  return { party, reply: { throws: result.throws, total: result.total } };
}

async function callAmount(party, call, { after, throwDice }) {
  const terms = { after, lowerIsBetter: call.lower_is_better };
  if (throwDice === null) return madeAmount(party.amount(call.text, terms));
  const result = await party.book.playAmount(call.text, { ...terms, throwDice });
  return madeAmount({ result, party });
}

function callVane(before, call) {
  const { result, party } = before.vane(call.name);
  return { party, reply: { throws: result.throws, pattern: result.pattern } };
}

function callFortune(before, { stat, position }) {
  const { result, party } = before.fortune({ stat, position });
  return { party, reply: { faces: result.faces, outcome: result.outcome } };
}

function callJoin(before, { name, luck, alone, joins }) {
  const party = before.withMember(name, luck, { alone, joins });
  return { party, reply: { members: party.names() } };
}

function callLeave(before, { name }) {
  const party = before.without(name);
  return { party, reply: { members: party.names() } };
}
