// What both stand-ins need: scripted dice, and HTML as a reader sees it.

import assert from "node:assert/strict";

const NAMED_ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"' };

export function nextFace(faces, sides) {
  const face = faces.shift();
  assert(face >= 1 && face <= sides, `The test has no face for a d${sides}.`);
  return face;
}

/** Any tag but those that break lines is lost, as a name that was not escaped would be. */
export function visibleText(html) {
  const withBreaks = html.replace(/<\/p><p>|<br>/g, "\n");
  const withoutTags = withBreaks.replace(/<[^>]*>/g, "");
  return withoutTags.replace(/&(#?\w+);/g, decodeEntity);
}

function decodeEntity(entity, name) {
  if (name.startsWith("#x")) return String.fromCodePoint(parseInt(name.slice(2), 16));
  if (name.startsWith("#")) return String.fromCodePoint(Number(name.slice(1)));
  return NAMED_ENTITIES[name] ?? entity;
}
