// The shape of the tables, and laying a document of changes over them (#house-rules).

import { GRADES } from "./scale.mjs";
import {
  HOST_JSON,
  TEXT,
  describe,
  has,
  integer,
  invalidRules,
  isObject,
  listOf,
  nullable,
  oneOf,
  optional,
  quote,
  recordOf,
  tableOf,
  validateInteger,
  withoutUndefined,
} from "./validation.mjs";

/** @import { Tables } from "./types.mjs" */
/** @import { Shape } from "./validation.mjs" */

const NUMBER_KEY = /^[1-9][0-9]*$/;
const GRADE_KEY = new RegExp(`^(${GRADES.join("|")})$`);
const PATTERN_KEY = /^(triple:\d+|sequence:\d{3}|sequence:[1-9]\d*(-[1-9]\d*){2}|double:\d+-(low|high))$/;

const FLAG = oneOf(true, false);
const GRADE = oneOf(...GRADES);
const DIE = oneOf("low", "middle", "high");
const DIRECTION = oneOf("up", "down");
const EVERY = nullable(TEXT);
const EVENTS = optional(listOf(TEXT), []);
const REACH = optional(integer(0), 0);
const BAND = recordOf({ low: nullable(integer()), high: nullable(integer()) });
const PULL = nullable(recordOf({ die: DIE, every: EVERY }));
const EFFECT = nullable(
  recordOf({ at_most: nullable(GRADE), at_least: nullable(GRADE), events: EVENTS, already: EVENTS }),
);

const LEVEL = recordOf({
  narration: nullable(recordOf({ grade: GRADE, event: TEXT, every: EVERY })),
  escape: nullable(recordOf({ direction: DIRECTION, every: EVERY })),
  keep: PULL,
  adjust: nullable(recordOf({ kept: DIE, by: DIE, times: optional(integer(-100, 100), 1) })),
  on_face: nullable(recordOf({ face: integer(0), always: EFFECT, every: EVERY, then: EFFECT })),
  companions: PULL,
  reach: REACH,
  sequences_need: optional(listOf(integer(1)), []),
  only_shifts: nullable(DIRECTION),
  karma: optional(TEXT, "normal"),
});

const PATTERN = recordOf({
  shift: integer(),
  events: EVENTS,
  instead: nullable(GRADE),
  up_to_level: nullable(integer(1)),
  still: nullable(oneOf("success", "failure")),
  every: EVERY,
  then: EFFECT,
  naturally: tableOf(TEXT, GRADE_KEY),
});

const FORTUNE = recordOf({
  sides: integer(2, 2048),
  no_stat_dice: integer(1, 100),
  empty_pool_dice: integer(1, 100),
  outcomes: tableOf(
    recordOf({ low: integer(1), high: integer(1), for_roller: TEXT, how_much: TEXT, how_good: TEXT }),
  ),
  entities: tableOf(recordOf({ stats: listOf(TEXT), thrown_by: TEXT })),
  modifiers: tableOf(recordOf({ applies: FLAG })),
});

const RULES = recordOf({
  format: oneOf("fortune_luck.rules"),
  version: optional(oneOf(1), 1),
  options: recordOf({ sequences: FLAG, any_die: FLAG, restart_tallies: FLAG, reverse_sequences: FLAG }),
  levels: tableOf(LEVEL, NUMBER_KEY),
  patterns: tableOf(PATTERN, PATTERN_KEY),
  tallies: tableOf(integer(1)),
  die_types: tableOf(recordOf({ tendency: TEXT, shows_zero: optional(FLAG, false) }), NUMBER_KEY),
  die_counts: tableOf(recordOf({ stability: TEXT }), NUMBER_KEY),
  events: tableOf(recordOf({ narrator: TEXT, touches: TEXT, good: FLAG, text: TEXT, reach: REACH, data: HOST_JSON })),
  margins: tableOf(BAND, GRADE_KEY),
  karma: tableOf(BAND),
  vane: recordOf({ throws: integer(1, 1000), fewest_dice: integer(1, 100) }),
  fortune: FORTUNE,
});

/**
 * Returns new tables with the changes applied. Only their shape is validated.
 * @param {Tables} tables
 * @param {object} changes A house-rule document. One that has a `format` replaces all the tables.
 * @returns {Tables}
 */
export function applyRuleChanges(tables, changes) {
  if (!isObject(changes)) throw invalidRules(`House rules must be an object, not ${describe(changes)}.`);
  const isCompleteSet = changes.format !== undefined;
  return applyChange(RULES, changes, isCompleteSet ? undefined : tables, "rules");
}

/**
 * The value after the change. Either of `change` and `old` is undefined where it is absent.
 * @param {Shape} shape
 * @param {any} change
 * @param {any} old
 * @param {string} path The location in the document, for error messages.
 * @returns {any}
 */
function applyChange(shape, change, old, path) {
  if (change === undefined && old !== undefined) return old;
  switch (shape.kind) {
    case "value":
      if (change === undefined) throw invalidRules(`${path} is missing.`);
      if (!shape.test(change)) throw invalidRules(`${path} must be ${shape.expected}.`);
      return change;
    case "integer":
      if (change === undefined) throw invalidRules(`${path} is missing.`);
      validateInteger(change, path, { low: shape.low, high: shape.high, code: "invalid_rules" });
      return change;
    case "json":
      if (change === undefined || change === null || change === false) return undefined;
      return copyHostJson(change, path);
    case "optional":
      return applyChange(shape.shape, change === undefined ? shape.fallback : change, old, path);
    case "nullable":
      // TOML has no null, so false stands for it.
      if (change === undefined || change === null || change === false) return null;
      return applyChange(shape.shape, change, old, path);
    case "list":
      if (!Array.isArray(change)) throw invalidRules(`${path} must be a list.`);
      return change.map((item, index) => applyChange(shape.item, item, undefined, `${path}[${index}]`));
    case "record":
      return applyRecordChange(shape.fields, change, old, path);
    case "table":
      return applyTableChange(shape, change === undefined ? {} : change, old, path);
  }
}

/**
 * @param {unknown} value
 * @param {string} path
 */
function copyHostJson(value, path) {
  try {
    return JSON.parse(JSON.stringify(value));
  } catch {
    throw invalidRules(`${path} must be JSON.`);
  }
}

/**
 * @param {Record<string, Shape>} fields
 * @param {unknown} change
 * @param {any} old
 * @param {string} path
 */
function applyRecordChange(fields, change, old, path) {
  if (!isObject(change)) throw invalidRules(`${path} must be an object.`);
  for (const key of Object.keys(withoutUndefined(change))) {
    if (!has(fields, key)) {
      throw invalidRules(`${path} has no field ${quote(key)}. It has: ${Object.keys(fields).join(", ")}.`);
    }
  }
  /** @type {Record<string, unknown>} */
  const merged = {};
  for (const [key, shape] of Object.entries(fields)) {
    const value = applyChange(shape, change[key], old?.[key], `${path}.${key}`);
    if (value !== undefined) merged[key] = value;
  }
  return merged;
}

/**
 * @param {{row: Shape, keys: RegExp}} shape
 * @param {unknown} change
 * @param {any} old
 * @param {string} path
 */
function applyTableChange(shape, change, old, path) {
  if (!isObject(change)) throw invalidRules(`${path} must be an object.`);
  const rows = new Map(Object.entries(old ?? {}));
  for (const [key, row] of Object.entries(withoutUndefined(change))) {
    if (!shape.keys.test(key)) throw invalidRules(`${path} cannot have the key ${quote(key)}.`);
    const rowPath = `${path}.${quote(key)}`;
    if (row === null || row === false) {
      if (!rows.has(key)) throw invalidRules(`${rowPath} cannot be removed, because it does not exist.`);
      rows.delete(key);
    } else {
      rows.set(key, applyChange(shape.row, row, rows.get(key), rowPath));
    }
  }
  return Object.fromEntries(rows);
}
