// The console's page: follows the server, and draws the chosen session.
import { offerCard, questionCard, turnCard } from "./cards.js";
import { enter, follow, post } from "./connection.js";
import { button, byId, draw, make, setText } from "./dom.js";
import { allSent, drive } from "./remote.js";

const view = /** @type {HTMLImageElement} */ (byId("view"));

/** @type {Session[]} */
let sessions = [];
let chosen = sessionStorage.getItem("chosen") ?? "";
let stream = new AbortController();
/** How far the server's clock is ahead of ours, as it may be through a tunnel. */
let skew = 0;
let problem = "";
/** What has been announced, by what it was about. @type {Map<string, Notification | null>} */
const announced = new Map();

const current = () => sessions.find((session) => session.id === chosen);

/** @type {Command} */
async function command(name, body) {
  const session = chosen;
  if (name === "hand-back") await allSent();
  const reply = await post(name, { session, ...body }).catch(() => null);
  const before = problem;
  if (reply?.ok) problem = "";
  else if (name !== "input")
    problem = reply ? await reply.text() : "The console could not be reached, so nothing was done.";
  if (problem !== before) render();
}

/** @param {Session} session @returns {string} what tells this wait from any other, or nothing */
function waitOf({ id, question, control }) {
  return question?.id ?? (control.state === "asked" ? `${id} ${control.expires}` : "");
}

/** @param {Session} session */
function statusOf(session) {
  if (session.ending) return session.ending;
  if (session.stopped) return "Stopping…";
  if (session.question) return "Waits for your answer";
  return {
    agent: "The agent is driving",
    asked: "Waits for your help",
    wanted: "Yours once this step has ended",
    owner: session.control.driving ? "Paused: the agent sees nothing" : "Taken over in another console",
    returning: "Handing back…",
  }[session.control.state];
}

/** @param {string} title @param {string} text */
function showBlank(title, text) {
  byId("blank").hidden = false;
  byId("layout").hidden = true;
  setText("blank-title", title);
  setText("blank-text", text);
}

/** @param {string} dataUrl */
function showPicture(dataUrl) {
  view.hidden = !dataUrl;
  byId("no-view").hidden = !view.hidden;
  if (dataUrl) view.src = dataUrl;
  else view.removeAttribute("src");
}

/** Leaves out a user name, which could pose as the host. @param {string} url */
function showAddress(url) {
  const [, scheme = "", host = "", rest = url] = /^(https?:\/\/)(?:[^/?#]*@)?([^/?#]*)(.*)/.exec(url) ?? [];
  setText("origin", scheme + host);
  setText("path", rest);
}

/** @param {string} id */
function choose(id) {
  chosen = id;
  problem = "";
  sessionStorage.setItem("chosen", id);
  showPicture("");
  stream.abort();
}

function announce() {
  const waiting = sessions.filter(waitOf);
  document.title = waiting.length ? `(${waiting.length}) Waiting for you · Diwall console` : "Diwall console";
  for (const [wait, notification] of announced) {
    if (waiting.some((session) => waitOf(session) === wait)) continue;
    notification?.close();
    announced.delete(wait);
    setText("announcer", "");
  }
  for (const session of waiting.filter((each) => !announced.has(waitOf(each)))) {
    const body = session.question?.headline ?? `The agent asks: ${session.control.message}`;
    setText("announcer", body);
    announced.set(waitOf(session), notify(body, session));
  }
}

/** @param {string} body @param {Session} session */
function notify(body, session) {
  if (globalThis.Notification?.permission !== "granted") return null;
  try {
    const notification = new Notification("Diwall waits for you", { body, tag: waitOf(session) });
    notification.onclick = () => (focus(), choose(session.id));
    return notification;
  } catch {
    return null; // A phone's browser has them only for service workers.
  }
}

/** @param {Line} line */
function lineOf({ tag, text }) {
  return make("p", { className: "muted" }, make("span", { className: `tag ${tag}` }, tag), " ", make("bdi", {}, text));
}

/** Only adds what is new, which is all that a screen reader should hear. @param {Session} session */
function renderHistory({ id, history, ending }) {
  const log = byId("log");
  const atEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 30;
  draw("steps", id, () => []);
  if (!history) return;
  const list = byId("steps");
  const last = /** @type {HTMLLIElement | null} */ (list.lastElementChild)?.value ?? 0;
  for (const step of history.steps.filter(({ number }) => number > last)) {
    const title = make("p", {}, make("b", {}, `${step.number}. `), make("bdi", {}, step.text));
    list.append(make("li", { value: step.number }, title, ...step.lines.map(lineOf)));
  }
  while (list.children.length > history.steps.length) list.firstElementChild?.remove();
  const empty = ending ? "It took no steps." : "No steps yet.";
  const now = history.underWay ? `Under way: ${history.underWay}` : history.steps.length ? "" : empty;
  draw("latest", [history.later, now], () => [
    ...history.later.map(lineOf),
    ...(now ? [make("p", { className: "muted" }, now)] : []),
  ]);
  if (atEnd) log.scrollTop = log.scrollHeight;
}

function renderList() {
  const rows = sessions.toReversed().map((each) => ({ ...each, status: statusOf(each), needs: waitOf(each) !== "" }));
  const hadFocus = byId("sessions").contains(document.activeElement);
  const changed = draw("sessions", [chosen, rows.map(({ id, status }) => id + status)], () =>
    rows.map(({ id, name, started, status, needs }) => {
      const item = Object.assign(
        button("", () => choose(id)),
        { ariaCurrent: String(id === chosen) },
      );
      item.append(
        make("b", {}, name),
        make("small", {}, `Started ${new Date(started).toLocaleTimeString([], { timeStyle: "short" })}`),
        make("small", { className: needs ? "needs" : "" }, status),
      );
      return make("li", {}, item);
    }),
  );
  if (changed && hadFocus)
    /** @type {HTMLElement | null} */ (byId("sessions").querySelector("[aria-current=true]"))?.focus();
}

function render() {
  announce();
  const session = current();
  if (!session) return showBlank("No session yet", "When an agent opens a page, it appears here.");
  byId("blank").hidden = true;
  byId("layout").hidden = false;
  renderList();
  const { control, question, offer } = session;
  const running = !session.ending && !session.stopped;
  const page = control.driving ? (control.page ?? null) : null;
  setText("name", session.name);
  setText("status", statusOf(session));
  showAddress(page?.tabs.find((tab) => tab.current)?.url ?? session.url);
  setText("masking", control.driving ? "Unmasked, for you only" : running ? "Secrets masked" : "Last picture");
  setText("problem", problem);
  setText("notice", control.notice ?? "");
  byId("problem").hidden = !byId("problem").textContent;
  byId("stop").hidden = !running;
  byId("take-over").hidden = !running || control.driving || !["agent", "owner"].includes(control.state);
  Object.assign(byId("report"), { hidden: !session.report, href: session.report ?? "" });
  draw("question", question?.id, () => (question ? [questionCard(session, question, command)] : []));
  draw("turn", [chosen, control.state, control.driving, control.message], () => turnCard(control, command));
  draw("offer", offer?.id, () => (offer ? [offerCard(offer, command)] : []));
  drive(page, control.driving ? command : null);
  renderHistory(session);
  tick();
}

function tick() {
  for (const of of /** @type {const} */ (["question", "control"])) {
    const seconds = Math.max(0, Math.round(((current()?.[of]?.expires ?? 0) - Date.now() - skew) / 1000));
    for (const el of document.querySelectorAll(`.left-of-${of}`))
      el.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }
}

/** @param {string} words @param {boolean} live */
function showConnection(words, live) {
  setText("connection", words);
  byId("connection").classList.toggle("live", live);
  byId("main").inert = !live;
  if (!live) document.title = `${words} · Diwall console`;
}

/** @param {{ now: number, sessions: Session[] }} state */
function takeState(state) {
  const known = new Set(sessions.map(({ id }) => id));
  sessions = state.sessions;
  skew = state.now - Date.now();
  // The view moves on by itself only from a session that is over, and to one that is new.
  const fresh = sessions.filter(({ id, ending }) => !ending && !known.has(id));
  const next = fresh.find(waitOf) ?? fresh.at(-1) ?? (current() ? undefined : sessions.at(-1));
  if (next && (!current() || current()?.ending)) choose(next.id);
  showConnection("Connected", true);
  render();
}

async function run() {
  await enter().catch(() => {});
  for (let closed = false; ;) {
    stream = new AbortController();
    const end = await follow(chosen, stream.signal, (event, data) => {
      if (event === "state") takeState(JSON.parse(data));
      else if (event === "picture" && !stream.signal.aborted) showPicture(data);
      else if (event === "closed") closed = true;
    });
    if (stream.signal.aborted) continue;
    if (end === "locked") {
      showConnection("Locked", false);
      return showBlank("This link does not open the console", "A link works once. For a new one, run: diwall console");
    }
    showConnection(closed ? "Closed" : "Disconnected", false);
    problem = closed
      ? "The program that served this console has ended."
      : "The connection is lost, and this page is out of date. A session that you took over stays paused. Trying again…";
    if (current()) {
      setText("problem", problem);
      byId("problem").hidden = false;
    } else showBlank(closed ? "The console has closed" : "Disconnected", problem);
    problem = "";
    if (closed) return;
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}

byId("take-over").addEventListener("click", () => command("take-over", {}));
byId("stop").addEventListener("click", () => command("stop", {}));
byId("notify").hidden = globalThis.Notification?.permission !== "default";
byId("notify").addEventListener("click", () =>
  Notification.requestPermission().then(() => (byId("notify").hidden = true)),
);
// A new link for the same console changes only the fragment.
addEventListener("hashchange", () => location.reload());
setInterval(tick, 500);
run();
