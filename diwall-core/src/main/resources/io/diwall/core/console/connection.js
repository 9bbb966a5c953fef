// The way to the server. The key is kept by origin, port included, and travels in a header.

const KEY = "diwall-console-key";

/** @param {string} path @param {RequestInit} options */
function request(path, options) {
  return fetch(path, { ...options, headers: { Authorization: `Bearer ${localStorage.getItem(KEY)}` } });
}

/** @param {string} path @param {object} body */
export function post(path, body) {
  return request(path, { method: "POST", body: JSON.stringify(body) });
}

/** Trades the link's token for a key, and takes it out of the address. */
export async function enter() {
  const token = location.hash.slice(1);
  if (!token) return;
  history.replaceState(null, "", location.pathname);
  const reply = await post("enter", { token });
  if (reply.ok) localStorage.setItem(KEY, await reply.text());
}

/**
 * Follows the server's events. EventSource could not send the key.
 * @param {string} session @param {AbortSignal} signal @param {(event: string, data: string) => void} take
 * @returns {Promise<"locked" | "lost">} why they ended
 */
export async function follow(session, signal, take) {
  const silence = new AbortController();
  let timer = 0;
  try {
    const reply = await request(`events/${session}`, { signal: AbortSignal.any([signal, silence.signal]) });
    if (!reply.ok || !reply.body) return reply.status === 401 ? "locked" : "lost";
    const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = ""; ;) {
      clearTimeout(timer);
      timer = setTimeout(() => silence.abort(), 10_000);
      const { value, done } = await reader.read();
      if (done || signal.aborted) return "lost";
      const events = (rest + value).split("\n\n");
      rest = events.pop() ?? "";
      for (const event of events) {
        const end = event.indexOf("\n");
        take(event.slice("event: ".length, end), event.slice(end + "\ndata: ".length));
      }
    }
  } catch {
    return "lost";
  } finally {
    clearTimeout(timer);
  }
}
