// The browser's unsaved drafts, which outlast their tabs.

export const PREFIX = "editor-draft:";

export function newKey() {
  return PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** Null if nothing is kept there, or it is damaged. */
export function read(storage, key) {
  try {
    const kept = JSON.parse(storage.getItem(key));
    return kept.now.draft ? kept : null;
  } catch {
    return null;
  }
}

/** The newest first. */
export function drafts() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return keys.map((key) => read(localStorage, key)).filter(Boolean).sort((one, other) => other.at - one.at);
}

export function titleOf({ now: { draft } }) {
  const title = typeof draft.title === "object" ? (draft.title[document.documentElement.lang] ?? Object.values(draft.title)[0]) : draft.title;
  return String(title || document.getElementById("title").dataset.untitled);
}
