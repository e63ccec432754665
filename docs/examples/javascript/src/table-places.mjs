// Every value in the tables, with its shape and where it is.

import { TABLES_SHAPE } from "./table-shapes.mjs";
import { quote } from "./validation.mjs";

/** @import { Shape } from "./rule-changes.mjs" */
/** @import { Tables } from "./types.mjs" */
/** @typedef {{shape: Shape, value: any, path: string}} Place */

/**
 * Keys are listed too. What is null or left out is not.
 * @param {Tables} tables
 */
export function placesIn(tables) {
  /** @type {Place[]} */
  const places = [];
  addPlaces(places, TABLES_SHAPE, tables, "rules");
  return places;
}

/**
 * @param {Place[]} places
 * @param {Shape} shape
 * @param {any} value
 * @param {string} path
 */
function addPlaces(places, shape, value, path) {
  if (value === undefined || value === null) return;
  places.push({ shape, value, path });
  switch (shape.kind) {
    case "optional":
    case "omitted":
    case "nullable":
      addPlaces(places, shape.shape, value, path);
      break;
    case "list":
      for (const [index, item] of value.entries()) addPlaces(places, shape.item, item, `${path}[${index}]`);
      break;
    case "record":
      for (const [name, field] of Object.entries(shape.fields)) addPlaces(places, field, value[name], `${path}.${name}`);
      break;
    case "table":
      for (const [name, row] of Object.entries(value)) {
        const key = shape.key.kind === "integer" ? Number(name) : name;
        addPlaces(places, shape.key, key, `A key of ${path}`);
        addPlaces(places, shape.row, row, `${path}.${quote(name)}`);
      }
  }
}
