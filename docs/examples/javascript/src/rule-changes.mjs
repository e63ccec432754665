// Laying a document of changes over the tables (#house-rules).

import { TABLES_SHAPE } from "./table-shapes.mjs";
import { describe, has, invalidRules, isObject, quote, validateInteger, withoutUndefined } from "./validation.mjs";

/** @import { Tables } from "./types.mjs" */

/**
 * What one place in the tables may hold. This file checks what a save must keep to, and consistency.mjs the rest.
 * An "optional" field is filled in with its fallback. An "omitted" one is left out while it has its fallback.
 * @typedef {{kind: "choice", name?: string, choices: unknown[]}
 *   | {kind: "integer", low: number, high: number, odd: boolean, highInSaves?: number}
 *   | {kind: "text", longest: number, refersTo: "tallies" | "events" | "karma" | null}
 *   | {kind: "word", choices: string[]}
 *   | {kind: "pattern"}
 *   | {kind: "json"}
 *   | {kind: "optional" | "omitted", shape: Shape, fallback: unknown}
 *   | {kind: "nullable", shape: Shape}
 *   | {kind: "list", item: Shape}
 *   | {kind: "record", name: string, fields: Record<string, Shape>}
 *   | {kind: "table", key: Shape, row: Shape}} Shape
 */

const NUMBER_KEY = /^[1-9][0-9]*$/;
const PATTERN_KEY = /^(triple:\d+|sequence:\d{3}|sequence:[1-9]\d*(-[1-9]\d*){2}|double:\d+-(low|high))$/;

/**
 * Returns new tables with the changes applied. Only their shape is validated.
 * @param {Tables} tables
 * @param {object} changes A house-rule document. One that has a `format` replaces all the tables.
 * @returns {Tables}
 */
export function applyRuleChanges(tables, changes) {
  if (!isObject(changes)) throw invalidRules(`House rules must be an object, not ${describe(changes)}.`);
  const isCompleteSet = changes.format !== undefined;
  return applyChange(TABLES_SHAPE, changes, isCompleteSet ? undefined : tables, "rules");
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
    case "json":
      if (change === undefined || change === null || change === false) return null;
      return copyHostJson(change, path);
    case "omitted": {
      if (change === undefined) return undefined;
      const value = applyChange(shape.shape, change, old ?? shape.fallback, path);
      return JSON.stringify(value) === JSON.stringify(shape.fallback) ? undefined : value;
    }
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
    default:
      validateSingleValue(shape, change, path);
      return change;
  }
}

/**
 * @param {Shape} shape
 * @param {unknown} value
 * @param {string} path
 */
function validateSingleValue(shape, value, path) {
  if (value === undefined) throw invalidRules(`${path} is missing.`);
  if (shape.kind === "integer") {
    validateInteger(value, path, { low: shape.low, high: shape.highInSaves ?? shape.high, code: "invalid_rules" });
  } else if (shape.kind === "choice") {
    if (!shape.choices.includes(value)) throw invalidRules(`${path} must be one of ${shape.choices.join(", ")}.`);
  } else if (typeof value !== "string" || value === "") {
    throw invalidRules(`${path} must be a non-empty string.`);
  }
}

/**
 * @param {Shape} shape
 * @param {string} key
 */
function isKeyOfShape(shape, key) {
  if (shape.kind === "integer") return NUMBER_KEY.test(key);
  if (shape.kind === "pattern") return PATTERN_KEY.test(key);
  if (shape.kind === "choice") return shape.choices.includes(key);
  return key !== "";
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
 * @param {{key: Shape, row: Shape}} shape
 * @param {unknown} change
 * @param {any} old
 * @param {string} path
 */
function applyTableChange(shape, change, old, path) {
  if (!isObject(change)) throw invalidRules(`${path} must be an object.`);
  const rows = new Map(Object.entries(old ?? {}));
  for (const [key, row] of Object.entries(withoutUndefined(change))) {
    if (!isKeyOfShape(shape.key, key)) throw invalidRules(`${path} cannot have the key ${quote(key)}.`);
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
