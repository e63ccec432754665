/** @param {any} value */
export function isInteger(value: any, low?: number, high?: number): boolean;
/**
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
 * @param {number} longest In characters, of which an emoji is one and not two.
 * @returns {value is string}
 */
export function isText(value: unknown, longest: number): value is string;
/** @param {unknown} value */
export function isName(value: unknown): value is string;
/**
 * Own keys only: `"constructor" in table` is true of every table.
 * @param {object} table
 * @param {string | number} key
 */
export function has(table: object, key: string | number): boolean;
/**
 * A caller's text, as an error message shows it.
 * @param {unknown} text
 */
export function quote(text: unknown): string;
/**
 * A copy without the keys that are undefined, which means "not given".
 * @template {object} T
 * @param {T} object
 * @returns {T}
 */
export function withoutUndefined<T extends object>(object: T): T;
/**
 * The options that were given. An unknown one is refused, so that a typo is never ignored.
 * @template {object} T
 * @param {T} options
 * @param {string[]} known
 * @param {string} subject What takes them, as the start of a sentence.
 * @returns {T}
 */
export function readOptions<T extends object>(options: T, known: string[], subject: string, code?: string): T;
