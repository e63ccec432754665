// The page's own words: what to throw next, and why luck did not move. Results are told by `explain`.

import { CHECKS_IN_A_RUN } from "./game.mjs";
import { LEVELS, explain, isSuccess, pages, standardBook, wording } from "./library.mjs";
import { hasDoubles } from "./settings.mjs";
import { counted } from "./typed.mjs";

// Every pattern counts here, 012 included, and every check throws dice.
const LEVEL_WITH_EVERY_PATTERN = 4;

const TALLY_NAMES = {
  narrated_failure: "checks to a told failure",
  narrated_success: "checks to a told success",
  low_die: "checks to the low die",
  high_die: "checks to the high die",
  sixes: "rolls of 6",
  sevens: "rolls of 7",
  major_event: "eventful sequences to a major event",
};

export function tallyName(name, tables) {
  if (name.startsWith("pull:")) {
    const level = name.slice("pull:".length);
    return `checks at level ${level} to the ${tables.levels[level].keep.die} die`;
  }
  if (name.includes(":")) return wording.pattern(name);
  return TALLY_NAMES[name] ?? name.replaceAll("_", " ");
}

/** Empty when the next check is an ordinary one. */
export function whatIsDue(game) {
  const wayOut = game.wayOut();
  const toldChecks = game.toldChecksBeforeThrow();
  if (game.awaitsRealThrow()) {
    return `A real throw is due now, for a way ${wayOut}. Throw ${game.texts.pool}, and type the dice.`;
  }
  if (wayOut && toldChecks === 0) return `The next check throws the luck dice, for a way ${wayOut}.`;
  if (wayOut) {
    // The words are those of `explain`, and are not said twice.
    const countdown = wording.say("check.escape_wait", { count: toldChecks + 1 });
    if (!storyOnShow(game).includes(countdown)) return countdown;
  }
  if (toldChecks > 0) return "The next check is told, and takes no dice.";
  const throws = game.gameThrowsNeeded();
  if (throws < 2) return "";
  if (game.gameRoll.isChance) return `The next check takes ${throws} tries at the chance.`;
  return `The next check takes ${throws} throws of your dice.`;
}

function storyOnShow({ history }) {
  const latest = history.at(-1);
  return latest?.result ? explain(latest.book, latest.result) : "";
}

/** What taking back a game's last move would undo. */
export function undoText(move, game) {
  if (move.name === "check") return `Undo check ${game.checks.length}`;
  if (move.name === "run") return `Undo the last ${CHECKS_IN_A_RUN} checks`;
  if (move.name === "fortune") return "Undo the fortune roll";
  return undoChangeText(move.name);
}

export function undoChangeText(setting) {
  return `Undo change: ${setting.replaceAll("_", " ")}`;
}

export function hintsFor(check) {
  return [withoutLuck(check), diceThatAreRead(check.result), whyLuckStays(check)].filter(Boolean);
}

function withoutLuck({ result, gameRoll }) {
  if (result.game_throws.length === 0) return "";
  const [firstThrow] = result.game_throws;
  const { grade } = gameRoll.read(firstThrow);
  if (grade === result.grade) return "";
  if (gameRoll.isChance) return `Without luck, your first try would have stood: ${wording.grade(grade)}.`;
  return `Without luck, your first throw (${wording.items(firstThrow)}) would have stood: ${wording.grade(grade)}.`;
}

function diceThatAreRead({ faces }) {
  if (faces.length <= 3) return "";
  const rising = [...faces].sort((first, second) => first - second);
  const read = [rising[0], rising[(rising.length - 1) / 2], rising.at(-1)];
  return `Of ${faces.length} dice, only the low, middle and high are read: ${wording.items(read)}.`;
}

function whyLuckStays(check) {
  if (check.from !== check.to) return "";
  return `Luck does not move: ${causeOfStaying(check)}.`;
}

function causeOfStaying({ result, book, settings }) {
  const { faces, before } = result;
  if (settings.rules === "no_luck") return "it is turned off";
  if (faces.length === 0) return "no dice were thrown";
  if (faces.length === 1) return "one die makes no pattern";
  const pattern = patternOnTheTable(result);
  if (pattern === null) return "the dice make no pattern";
  if (pattern.startsWith("double:") && !hasDoubles(book.tables)) return `${settings.rules} luck has no doubles`;

  const name = wording.pattern(pattern);
  const level = book.tables.levels[before.level];
  const { up_to_level: highestLevel } = book.tables.patterns[pattern];
  if (pattern.startsWith("double:")) {
    if (level.escape) return "doubles never count at this level";
    if (!before.doubles) return `the dice make ${name}, but doubles are off`;
  }
  if (pattern.startsWith("sequence:") && !book.tables.options.sequences) {
    return `the dice make ${name}, but sequences are off`;
  }
  if (highestLevel !== null && before.level > highestLevel) return `${name} counts only up to level ${highestLevel}`;
  if (level.escape) return `only a pattern that leads ${level.escape.direction} counts here, not ${name}`;
  if (level.only_shifts) return `at this level, ${settings.rules} luck only moves ${level.only_shifts}`;
  return `at this level, a sequence needs a ${level.sequences_need.join(" or a ")}`;
}

/** The pattern that the dice would make if nothing ruled it out. */
function patternOnTheTable({ faces, before }) {
  const luck = { level: LEVEL_WITH_EVERY_PATTERN, pool: before.pool, doubles: true };
  return standardBook.check(luck, faces).pattern;
}

/** The parts of the rule book that bear on a check, as pairs of a title and an address. */
export function ruleLinks({ result, settings }) {
  if (settings.rules === "no_luck") return [["no luck", `${pages.behaviour}#which-rules-suit-which-game`]];
  const inRules = (anchor) => `${pages.rules}#${anchor}`;
  // The rule book's rows for levels and patterns are mostly clauses that fair luck lacks.
  const rowsApply = settings.rules !== "fair";
  const links = [];
  if (rowsApply) links.push([wording.level(result.before.level), inRules(`level-${result.before.level}`)]);
  if (result.faces.length > 0) {
    const pattern = rowsApply ? patternOnTheTable(result) : null;
    if (pattern) links.push([wording.pattern(pattern), inRules(pattern.replace(":", "-"))]);
    else links.push(["patterns", inRules("patterns")]);
  }
  if (result.game_throws.length > 0) links.push(["your game's own roll", inRules("your-game-s-own-roll")]);
  else if (result.kept) links.push(["grades", inRules("grades")]);
  if (settings.pool.join() !== standardBook.luck().pool.join()) links.push(["other dice", inRules("other-dice")]);
  if (settings.rules !== "standard") {
    links.push([`${settings.rules} luck`, `${pages.behaviour}#${settings.rules}-luck-a-house-rule`]);
  }
  return links;
}

/** What luck has done under the present settings. Empty until there is something to add up. */
export function summaryOf(game) {
  const checks = game.checksUnderPresentSettings();
  if (checks.length < 2) return "";
  const successes = checks.filter((check) => isSuccess(check.result.grade));
  const atAnEnd = checks.filter((check) => check.from === LEVELS[0] || check.from === LEVELS.at(-1));
  const sentences = [`Under the present settings, ${successes.length} of ${checks.length} checks succeeded.`];
  const [first] = checks;
  // The level that other settings left can count for more than the settings do.
  if (first.number > 1) sentences.push(`They began at level ${first.from}, after checks under other settings.`);
  if (game.gameRoll) {
    const { share, isExact } = game.gameRoll.chanceOfSuccess();
    const expected = share * checks.length;
    const figure = isExact ? expected.toFixed(1) : `about ${Math.round(expected)}`;
    sentences.push(`Without luck, your roll would average ${figure} successes.`);
  }
  sentences.push(`Luck was at level 1 or 15 for ${counted(atAnEnd.length, "check", "checks")}.`);
  return sentences.join(" ");
}
