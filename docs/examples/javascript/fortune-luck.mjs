// The luck scale and fortune rolls of fortune_luck, for browsers, Node and script sandboxes.
// MIT licence. A name such as #keep is an anchor in the manual's specification.
// To port the rules, start from src/check.mjs.
//
//   const book = new Rulebook(STANDARD);
//   let luck = book.luck({ level: 5 });
//   const throwDice = (sides) => sides.map(rollOneDie);
//   const result = await book.play(luck, { roll: "d20+5 >= 17", throwDice });
//   console.log(explain(book, result));
//   luck = result.luck;
//
// The modules can be joined into one script without a bundler. To keep it so, import by name and
// without `as`, avoid circular imports, and use each top-level name in one file only.

export { withHouseRules } from "./house-rules.mjs";
export { SeededDice } from "./src/dice.mjs";
export { ENGLISH } from "./src/english.mjs";
export { explain } from "./src/explain.mjs";
export { Party } from "./src/party.mjs";
export { FAIR, NO_LUCK, PRESETS, TEMPERED, UNNARRATED } from "./src/presets.mjs";
export { Rulebook } from "./src/rulebook.mjs";
export { GRADES, isSuccess } from "./src/scale.mjs";
export { STANDARD } from "./src/standard.mjs";
export { TextRoll } from "./src/text-roll.mjs";
export * from "./src/types.mjs";
export { LuckError } from "./src/validation.mjs";
export { Wording } from "./src/wording.mjs";
