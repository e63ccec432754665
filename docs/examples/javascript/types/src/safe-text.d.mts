/**
 * Escapes whatever could drive a terminal or forge a line, and nothing else.
 * @param {string} text
 */
export function safeLine(text: string): string;
/**
 * Escapes a text that may have line breaks and tabs of its own, such as an event's.
 * @param {string} text
 */
export function safeLines(text: string): string;
