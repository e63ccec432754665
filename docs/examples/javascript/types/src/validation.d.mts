/**
 * Throws a LuckError unless the condition holds.
 * @param {unknown} condition
 * @param {string} code
 * @param {string} message
 * @returns {asserts condition}
 */
export function need(condition: unknown, code: string, message: string): asserts condition;
/** @param {string} message */
export function invalidRequest(message: string): LuckError;
/** @param {string} message */
export function invalidRules(message: string): LuckError;
/** @param {string} message */
export function invalidLuck(message: string): LuckError;
/** @param {string} message */
export function invalidSave(message: string): LuckError;
/** @param {string} message */
export function invalidFaces(message: string): LuckError;
/** @param {any} value */
export function isInteger(value: any, low?: number, high?: number): boolean;
/**
 * Throws unless the value is a whole number in range. The message names a limit only if the value is beyond it.
 * @param {any} value
 * @param {string} subject What the value is, as the start of a sentence.
 * @param {{low?: number, high?: number, code?: string}} [options]
 */
export function validateInteger(value: any, subject: string, options?: {
    low?: number;
    high?: number;
    code?: string;
}): void;
/**
 * A Promise or a Map has no keys of its own, so it would pass for an empty object.
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export function isObject(value: unknown): value is Record<string, any>;
/**
 * @param {unknown} value
 * @param {(item: any) => boolean} isItem
 */
export function isListOf(value: unknown, isItem: (item: any) => boolean): boolean;
/**
 * @param {unknown} value
 * @param {number} maxLength In code points, so an emoji counts as one.
 * @returns {value is string}
 */
export function isText(value: unknown, maxLength: number): value is string;
/** @param {unknown} value */
export function isName(value: unknown): value is string;
/**
 * Own keys only: `"constructor" in table` is true of every table.
 * @param {object} table
 * @param {string | number} key
 */
export function has(table: object, key: string | number): boolean;
/**
 * Quotes and truncates a caller's text for an error message.
 * @param {unknown} text
 */
export function quote(text: unknown): string;
/**
 * Names a value of any type for an error message.
 * @param {unknown} value
 */
export function describe(value: unknown): string;
/**
 * A copy without the keys that are undefined, which means "not given".
 * @template {object} T
 * @param {T} object
 * @returns {T}
 */
export function withoutUndefined<T extends object>(object: T): T;
/**
 * The options that were given. An unknown one is an error, so that a typo is never ignored.
 * @template {object} T
 * @param {T} options
 * @param {string[]} known
 * @param {string} subject What takes them, as the start of a sentence.
 * @returns {T}
 */
export function validateOptions<T extends object>(options: T, known: string[], subject: string, code?: string): T;
/** Bad input. The `code` is one of the line protocol's (#errors). */
export class LuckError extends Error {
    /**
     * @param {string} code
     * @param {string} message
     */
    constructor(code: string, message: string);
    code: string;
}
