// Laying a document over an older one, while checking its types (#house-rules).

import { invalidRules } from "./errors.mjs";
import { has, isInteger, isObject, quote, withoutUndefined } from "./values.mjs";

/**
 * What one place in a document may hold. Every shape has a `kind`, and the fields of that kind.
 * @typedef {{kind: "value", expected: string, test: (value: any) => boolean}
 *   | {kind: "optional", shape: Shape, fallback: unknown}
 *   | {kind: "nullable", shape: Shape}
 *   | {kind: "list", item: Shape}
 *   | {kind: "record", fields: Record<string, Shape>}
 *   | {kind: "table", row: Shape, keys: RegExp}} Shape
 */

/** @type {Shape} */
export const TEXT = {
  kind: "value",
  expected: "a text that is not empty",
  test: (value) => typeof value === "string" && value !== "",
};

/** @type {(...choices: unknown[]) => Shape} */
export const oneOf = (...choices) => ({
  kind: "value",
  expected: `one of ${choices.join(", ")}`,
  test: (value) => choices.includes(value),
});

/** @type {(low?: number, high?: number) => Shape} */
export const integer = (low, high) => ({
  kind: "value",
  expected: `a whole number from ${low ?? "-10^15"} to ${high ?? "10^15"}`,
  test: (value) => isInteger(value, low, high),
});

/** @type {(shape: Shape, fallback: unknown) => Shape} */
export const optional = (shape, fallback) => ({ kind: "optional", shape, fallback });

/** @type {(shape: Shape) => Shape} */
export const nullable = (shape) => ({ kind: "nullable", shape });

/** @type {(item: Shape) => Shape} */
export const listOf = (item) => ({ kind: "list", item });

/**
 * An object with fixed fields.
 * @type {(fields: Record<string, Shape>) => Shape}
 */
export const recordOf = (fields) => ({ kind: "record", fields });

/**
 * An object whose entries a house rule can add and remove.
 * @type {(row: Shape, keys?: RegExp) => Shape}
 */
export const tableOf = (row, keys = /./s) => ({ kind: "table", row, keys });

/**
 * The value after the change. Either of `change` and `old` is undefined where it is absent.
 * @param {Shape} shape
 * @param {any} change
 * @param {any} old
 * @param {string} path The place, for an error's message.
 * @returns {any}
 */
export function overlay(shape, change, old, path) {
  if (change === undefined && old !== undefined) return old;
  switch (shape.kind) {
    case "value":
      if (change === undefined) throw invalidRules(`${path} is missing.`);
      if (!shape.test(change)) throw invalidRules(`${path} must be ${shape.expected}.`);
      return change;
    case "optional":
      return overlay(shape.shape, change === undefined ? shape.fallback : change, old, path);
    case "nullable":
      // TOML has no null, so false stands for it.
      if (change === undefined || change === null || change === false) return null;
      return overlay(shape.shape, change, old, path);
    case "list":
      if (!Array.isArray(change)) throw invalidRules(`${path} must be a list.`);
      return change.map((item, index) => overlay(shape.item, item, undefined, `${path}[${index}]`));
    case "record":
      return overlayRecord(shape.fields, change, old, path);
    case "table":
      return overlayTable(shape, change === undefined ? {} : change, old, path);
  }
}

/**
 * @param {Record<string, Shape>} fields
 * @param {unknown} change
 * @param {any} old
 * @param {string} path
 */
function overlayRecord(fields, change, old, path) {
  if (!isObject(change)) throw invalidRules(`${path} must be an object.`);
  for (const key of Object.keys(withoutUndefined(change))) {
    if (!has(fields, key)) {
      throw invalidRules(`${path} has no field ${quote(key)}. It has: ${Object.keys(fields).join(", ")}.`);
    }
  }
  /** @type {Record<string, unknown>} */
  const merged = {};
  for (const [key, shape] of Object.entries(fields)) {
    merged[key] = overlay(shape, change[key], old?.[key], `${path}.${key}`);
  }
  return merged;
}

/**
 * @param {{row: Shape, keys: RegExp}} shape
 * @param {unknown} change
 * @param {any} old
 * @param {string} path
 */
function overlayTable(shape, change, old, path) {
  if (!isObject(change)) throw invalidRules(`${path} must be an object.`);
  const rows = new Map(Object.entries(old ?? {}));
  for (const [key, row] of Object.entries(withoutUndefined(change))) {
    if (!shape.keys.test(key)) throw invalidRules(`${path} cannot have the key ${quote(key)}.`);
    const rowPath = `${path}.${quote(key)}`;
    if (row === null || row === false) {
      if (!rows.has(key)) throw invalidRules(`${rowPath} is not there to remove.`);
      rows.delete(key);
    } else {
      rows.set(key, overlay(shape.row, row, rows.get(key), rowPath));
    }
  }
  return Object.fromEntries(rows);
}
