// Making and finding elements. Nothing writes HTML, so text from the address or a field stays text.

export function part(name) {
  return document.getElementById(`pg-${name}`);
}

export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

export function withTone(node, isGood) {
  node.dataset.tone = isGood ? "good" : "bad";
  return node;
}

export function showVerdict(box, name, isGood) {
  box.textContent = name[0].toUpperCase() + name.slice(1);
  withTone(box, isGood);
}

export function showReady(box) {
  box.textContent = "Ready to roll";
  delete box.dataset.tone;
}

export function showLines(list, lines) {
  list.replaceChildren(...lines.map((line) => element("li", "", line)));
}

/** For screen readers. */
export function announce(text) {
  part("announce").textContent = text;
}
