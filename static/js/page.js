// What every page shares: the language switch, calls to the server, and showing what went wrong.

export const language = document.documentElement.lang;

for (const button of document.querySelectorAll("[data-language]")) {
  button.addEventListener("click", () => {
    document.cookie = `lang=${button.dataset.language}; path=/; max-age=31536000; samesite=lax`;
    location.reload();
  });
}

/** The answer's JSON. Throws an Error whose message is fit to show. */
export async function call(path, { body, file, token, method = body || file ? "POST" : "GET" } = {}) {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  let response, answer;
  try {
    response = await fetch(path, { method, headers, body: file ?? (body && JSON.stringify(body)) });
    answer = await response.json();
  } catch {
    throw new Error(document.body.dataset.unreachable);
  }
  if (!response.ok) throw Object.assign(new Error(answer.message), { status: response.status });
  return answer;
}

export function showTrouble(error) {
  const trouble = document.getElementById("trouble");
  trouble.textContent = error.message;
  trouble.hidden = false;
  trouble.scrollIntoView({ block: "nearest" });
}

/** Makes a game, or with `path` a lesson or an exported `file`, and goes to it. With `links`, its links are shown at once. */
export async function startGame(body, { path = "/api/games", links = false, file } = {}) {
  const { token, invite } = await call(path, { body, file });
  if (invite || links) sessionStorage.setItem("invite-now", token);
  location.assign(`/play#${token}`);
}
