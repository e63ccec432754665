// Drawing dice.

import { element } from "./elements.mjs";
import { FUDGE } from "./visitor-roll.mjs";

const SVG = "http://www.w3.org/2000/svg";
const OUTLINES = {
  4: "50,5 97,88 3,88",
  6: "12,12 88,12 88,88 12,88",
  8: "50,3 97,50 50,97 3,50",
  10: "50,3 96,44 93,64 50,97 7,64 4,44",
  12: "50,4 96,38 79,93 21,93 4,38",
  20: "50,3 92,27 92,73 50,97 8,73 8,27",
};
OUTLINES[FUDGE] = OUTLINES[6];
const ROUND = "50,4 73,10 90,27 96,50 90,73 73,90 50,96 27,90 10,73 4,50 10,27 27,10";

// In pixels, with the gap beside a die.
const NARROWEST_EASY_COLUMN = 30;

/** With no faces, the dice wait to be thrown. `kept` lists the places of those that count. */
export function showDice(box, pool, faces = [], kept = []) {
  box.dataset.state = faces.length > 0 ? "thrown" : "waiting";
  box.classList.toggle("pg-many", pool.length > 4);
  box.replaceChildren(...pool.map((sides, place) => drawDie(sides, faces[place], kept.includes(place))));
}

/** A tray's height is fixed, so dice that are too many for one row go in several, and shrink. */
export function fitDice(tray) {
  const boxes = [...tray.children];
  const columnsOf = (box, rows) => Math.ceil(box.querySelectorAll(".pg-die").length / rows);
  const allColumns = (rows) => boxes.reduce((sum, box) => sum + columnsOf(box, rows), 0);
  const needsAnotherRow = (rows) => {
    const columnWidth = tray.clientWidth / allColumns(rows);
    const nextRowHeight = tray.clientHeight / (rows + 1);
    return columnWidth < Math.min(NARROWEST_EASY_COLUMN, nextRowHeight);
  };

  let rows = 1;
  while (needsAnotherRow(rows)) rows += 1;
  tray.classList.toggle("pg-rows", rows > 1);
  tray.style.setProperty("--rows", rows);
  tray.style.setProperty("--all-columns", allColumns(rows) || 1);
  for (const box of boxes) box.style.setProperty("--columns", columnsOf(box, rows));
}

function drawDie(sides, face, isKept) {
  const outline = document.createElementNS(SVG, "polygon");
  outline.setAttribute("points", OUTLINES[sides] ?? ROUND);
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 100 100");
  picture.setAttribute("aria-hidden", "true");
  picture.append(outline);

  const caption = element("small", "", isKept ? "kept" : `d${sides}`);
  const die = element("span", "pg-die", picture, element("b", "", face ?? ""), caption);
  die.classList.toggle("pg-kept", isKept);
  die.dataset.sides = sides;
  return die;
}

/** Faces to show as an example in an empty field. */
export function sampleFaces(pool) {
  const shares = [0.65, 0.35, 0.85];
  const fudgeFaces = [1, -1, 0];
  const faces = pool.map((sides, place) => {
    if (sides === FUDGE) return fudgeFaces[place % fudgeFaces.length];
    return Math.ceil(sides * shares[place % shares.length]);
  });
  return faces.join(" ");
}
