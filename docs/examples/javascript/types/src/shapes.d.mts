/**
 * The value after the change. Either of `change` and `old` is undefined where it is absent.
 * @param {Shape} shape
 * @param {any} change
 * @param {any} old
 * @param {string} path The place, for an error's message.
 * @returns {any}
 */
export function overlay(shape: Shape, change: any, old: any, path: string): any;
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
export const TEXT: Shape;
/** @type {(...choices: unknown[]) => Shape} */
export const oneOf: (...choices: unknown[]) => Shape;
/** @type {(low?: number, high?: number) => Shape} */
export const integer: (low?: number, high?: number) => Shape;
/** @type {(shape: Shape, fallback: unknown) => Shape} */
export const optional: (shape: Shape, fallback: unknown) => Shape;
/** @type {(shape: Shape) => Shape} */
export const nullable: (shape: Shape) => Shape;
/** @type {(item: Shape) => Shape} */
export const listOf: (item: Shape) => Shape;
/**
 * An object with fixed fields.
 * @type {(fields: Record<string, Shape>) => Shape}
 */
export const recordOf: (fields: Record<string, Shape>) => Shape;
/**
 * An object whose entries a house rule can add and remove.
 * @type {(row: Shape, keys?: RegExp) => Shape}
 */
export const tableOf: (row: Shape, keys?: RegExp) => Shape;
/**
 * What one place in a document may hold. Every shape has a `kind`, and the fields of that kind.
 */
export type Shape = {
    kind: "value";
    expected: string;
    test: (value: any) => boolean;
} | {
    kind: "optional";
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
    fields: Record<string, Shape>;
} | {
    kind: "table";
    row: Shape;
    keys: RegExp;
};
