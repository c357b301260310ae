// This browser's seats, so that closing a tab loses no game. There are no accounts to find them by.

const KEPT = 200;

export function remembered() {
  try {
    return JSON.parse(localStorage.getItem("games")) ?? [];
  } catch {
    return [];
  }
}

export function remember(token, label, at = Date.now()) {
  keep([{ token, label, at }, ...without(token)].sort((one, other) => other.at - one.at));
}

/** The game stays on the server, and its link still opens it. */
export function forget(token) {
  keep(without(token));
}

function without(token) {
  return remembered().filter((game) => game.token !== token);
}

function keep(games) {
  localStorage.setItem("games", JSON.stringify(games.slice(0, KEPT)));
}
