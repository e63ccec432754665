// Showing users' text without harm (#wording). This is not HTML escaping, which is the host's job.

// Control characters, line separators, the marks that reverse all text after them, and lone
// surrogates. Under the u flag the halves of an emoji are one character, and do not match.
const UNSAFE_CHARACTER = /[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]/gu;

/**
 * Escapes whatever could drive a terminal or forge a line, and nothing else.
 * @param {string} text
 */
export function safeLine(text) {
  return text.replace(UNSAFE_CHARACTER, escapeCharacter);
}

/**
 * Escapes a text that may have line breaks and tabs of its own, such as an event's.
 * @param {string} text
 */
export function safeLines(text) {
  const withPlainBreaks = text.replace(/\r\n/g, "\n");
  const trimmed = withPlainBreaks.replace(/^\n+|\n+$/g, "");
  return trimmed.replace(UNSAFE_CHARACTER, (character) => {
    if (character === "\n" || character === "\t") return character;
    return escapeCharacter(character);
  });
}

/** @param {string} character */
function escapeCharacter(character) {
  if (character === "\t") return "\\t";
  if (character === "\n") return "\\n";
  if (character === "\r") return "\\r";
  const code = character.charCodeAt(0);
  if (code <= 0xff) return `\\x${code.toString(16).padStart(2, "0")}`;
  return `\\u${code.toString(16)}`;
}
