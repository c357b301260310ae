// What a screen reader says beyond the panel: the hex under the cursor, and what has just happened.

const MOST_KEPT = 8;
const spoken = document.getElementById("spoken");

/** In place of what has been said. */
export function say(words) {
  spoken.replaceChildren();
  sayAlso(words);
}

export function sayAlso(words) {
  if (words) spoken.append(Object.assign(document.createElement("p"), { textContent: words }));
  if (spoken.children.length > MOST_KEPT) spoken.firstChild.remove();
}

/** An element's pieces of text, apart. */
export function wordsOf(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const pieces = [];
  while (walker.nextNode()) pieces.push(walker.currentNode.data.trim());
  return pieces.filter(Boolean);
}
