// Splitting a roll or an amount into tokens, so that pasted text reads as it looks (#text-roll).

/**
 * A piece of a text, in ASCII and lower case, and where the text has it.
 * @typedef {{word: string, start: number, end: number}} Token
 */

// Unicode's White_Space, and then those of no width. Each language's own idea of a space differs.
const SPACES = "\t-\r \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\u200b-\u200d\u2060\ufeff";
const RUN_OF_SPACES = /* @__PURE__ */ new RegExp(`[${SPACES}]+`, "gu");
// Any other character is a token by itself, so that the grammar can refuse it.
const TOKEN = /* @__PURE__ */ new RegExp(`[0-9]+|[<>]=|k[hl]|cs|d[chl]|ac|vs|crit|fumble|[^${SPACES}]`, "gu");

const TYPESET_SIGNS = /* @__PURE__ */ new Map([
  ["\u00d7", "*"],
  ["\u00f7", "/"],
  ["\u2265", ">="],
  ["\u2264", "<="],
]);

/**
 * @param {string} text
 * @returns {Token[]}
 */
export function splitIntoTokens(text) {
  const plain = text
    .replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .toLowerCase()
    .replace(/w/g, "d"); // As in the German 3W6.
  const tokens = [];
  let end = 0;
  for (const piece of plain.match(TOKEN) ?? []) {
    const start = plain.indexOf(piece, end);
    end = start + piece.length;
    const word = TYPESET_SIGNS.get(piece) ?? piece;
    tokens.push({ word, start, end });
  }
  return tokens;
}

/** @param {string} word */
export function isNumberWord(word) {
  return /^[0-9]/.test(word);
}

/** @param {string} text */
export function tidySpaces(text) {
  return text.replace(RUN_OF_SPACES, " ").replace(/^ | $/g, "");
}
