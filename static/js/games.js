// This browser's seats, so that closing a tab loses no game. There are no accounts to find them by.

const KEPT = 200;

export function remembered() {
  try {
    return JSON.parse(localStorage.getItem("games")) ?? [];
  } catch {
    return [];
  }
}

export function remember(token, label) {
  const others = remembered().filter((game) => game.token !== token);
  localStorage.setItem("games", JSON.stringify([{ token, label, at: Date.now() }, ...others].slice(0, KEPT)));
}
