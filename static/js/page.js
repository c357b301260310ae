// What every page shares: the language switch, calls to the server, and showing what went wrong.

export const language = document.documentElement.lang;

for (const button of document.querySelectorAll("[data-language]")) {
  button.addEventListener("click", () => {
    document.cookie = `lang=${button.dataset.language}; path=/; max-age=31536000; samesite=lax`;
    location.reload();
  });
}

/** The answer's JSON. Throws an Error whose message is fit to show. */
export async function call(path, { body, token } = {}) {
  const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
  let response, answer;
  try {
    response = await fetch(path, { method: body ? "POST" : "GET", headers, body: body && JSON.stringify(body) });
    answer = await response.json();
  } catch {
    throw new Error(document.body.dataset.unreachable);
  }
  if (!response.ok) throw new Error(answer.message);
  return answer;
}

export function showTrouble(error) {
  const trouble = document.getElementById("trouble");
  trouble.textContent = error.message;
  trouble.hidden = false;
  trouble.scrollIntoView({ block: "nearest" });
}

export async function startGame(scenario, side, dice) {
  const { token, invite } = await call("/api/games", { body: { scenario, side, dice } });
  if (invite) sessionStorage.setItem("invite-now", token);
  location.assign(`/play#${token}`);
}
