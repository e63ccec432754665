/**
 * Returns new tables with the changes applied. Only their shape is validated.
 * @param {Tables} tables
 * @param {object} changes A house-rule document. One that has a `format` replaces all the tables.
 * @returns {Tables}
 */
export function applyRuleChanges(tables: Tables, changes: object): Tables;
/**
 * What one place in the tables may hold. This file checks what a save must keep to, and consistency.mjs the rest.
 * An "optional" field is filled in with its fallback. An "omitted" one is left out while it has its fallback.
 */
export type Shape = {
    kind: "choice";
    name?: string;
    choices: unknown[];
} | {
    kind: "integer";
    low: number;
    high: number;
    odd: boolean;
    highInSaves?: number;
} | {
    kind: "text";
    longest: number;
    refersTo: "tallies" | "events" | "karma" | null;
} | {
    kind: "word";
    choices: string[];
} | {
    kind: "pattern";
} | {
    kind: "json";
} | {
    kind: "optional" | "omitted";
    shape: Shape;
    fallback: unknown;
} | {
    kind: "nullable";
    shape: Shape;
} | {
    kind: "list";
    item: Shape;
} | {
    kind: "record";
    name: string;
    fields: Record<string, Shape>;
} | {
    kind: "table";
    key: Shape;
    row: Shape;
};
import type { Tables } from "./types.mjs";
