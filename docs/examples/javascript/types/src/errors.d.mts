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
export function invalidFaces(message: string): LuckError;
/** Bad input. The `code` is one of the line protocol's (#errors). */
export class LuckError extends Error {
    /**
     * @param {string} code
     * @param {string} message
     */
    constructor(code: string, message: string);
    code: string;
}
