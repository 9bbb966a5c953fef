// The owner's pointer and keys, on their way to a page that they have taken over.
import { button, byId, draw, make } from "./dom.js";

const view = byId("view");
const keys = /** @type {HTMLTextAreaElement} */ (byId("keys"));
const secret = /** @type {HTMLInputElement} */ (byId("secret"));
const zoom = /** @type {HTMLInputElement} */ (byId("zoom"));

/** A phone's keyboard reports Backspace only where there is something to delete. */
const FILLER = matchMedia("(pointer: coarse)").matches ? "\u200b" : "";
const NAMED_KEYS = /^(Enter|Tab|Escape|Backspace|Delete|Home|End|Page(Up|Down)|Arrow\w+)$/;

/** Null unless this console drives. @type {Command | null} */
let command = null;
/** @type {Input[]} */
let waiting = [];
/** @type {Promise<unknown>} */
let sending = Promise.resolve();

/** One request at a time keeps the order. @param {Input} input */
function send(input) {
  if (!command) return;
  if (input.type === "move" && waiting.at(-1)?.type === "move") waiting.pop();
  waiting.push({ ...input, secret: input.secret || secret.checked });
  sending = sending.then(() => {
    const inputs = waiting;
    waiting = [];
    return inputs.length ? command?.("input", { inputs }) : null;
  });
}

/** Settles once all that the owner has done so far has been sent. */
export function allSent() {
  return sending;
}

/** @param {MouseEvent} event */
function pointOf(event) {
  const box = view.getBoundingClientRect();
  return { x: (event.clientX - box.left) / box.width, y: (event.clientY - box.top) / box.height };
}

let lastPress = { time: 0, x: 0, y: 0, count: 0 };
/** A finger scrolls, unless it has rested first: then it drags. @type {{ start: PointerEvent, last: PointerEvent, does: string } | null} */
let touch = null;

/** @param {PointerEvent} event */
function press(event) {
  const again = event.timeStamp - lastPress.time < 400 && Math.hypot(event.x - lastPress.x, event.y - lastPress.y) < 5;
  lastPress = { time: event.timeStamp, x: event.x, y: event.y, count: again ? lastPress.count + 1 : 1 };
  send({ type: "down", ...pointOf(event), number: lastPress.count });
}

view.addEventListener("pointerdown", (event) => {
  if (!command || event.button !== 0) return;
  view.setPointerCapture(event.pointerId);
  if (event.pointerType === "touch") touch = { start: event, last: event, does: "tap" };
  else press(event);
});
view.addEventListener("mousedown", (event) => {
  if (!command) return;
  event.preventDefault();
  if (!FILLER) keys.focus({ preventScroll: true });
});
view.addEventListener("pointermove", (event) => {
  if (touch?.does === "tap" && Math.hypot(event.x - touch.start.x, event.y - touch.start.y) > 8) {
    touch.does = event.timeStamp - touch.start.timeStamp > 400 ? "drag" : "scroll";
    if (touch.does === "drag") press(touch.start);
    else send({ type: "move", ...pointOf(touch.start) });
  }
  if (touch?.does === "scroll") {
    const scale = /** @type {HTMLImageElement} */ (view).naturalWidth / view.clientWidth;
    send({ type: "wheel", x: (touch.last.x - event.x) * scale, y: (touch.last.y - event.y) * scale });
    touch.last = event;
  } else if (touch?.does !== "tap") send({ type: "move", ...pointOf(event) });
});
view.addEventListener("pointerup", (event) => {
  if (touch?.does === "tap") press(event);
  if (event.button === 0) send({ type: "up", ...pointOf(event), number: lastPress.count });
  touch = null;
});
view.addEventListener("pointercancel", () => {
  if (touch?.does === "drag") send({ type: "up", ...pointOf(touch.start), number: 1 });
  touch = null;
});
view.addEventListener("contextmenu", (event) => {
  if (!command) return;
  event.preventDefault();
  if (!touch) send({ type: "right_click", ...pointOf(event) });
});
view.addEventListener(
  "wheel",
  (event) => {
    if (!command) return;
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 20;
    const last = waiting.at(-1)?.type === "wheel" ? waiting.pop() : null;
    send({ type: "wheel", x: event.deltaX * unit + (last?.x ?? 0), y: event.deltaY * unit + (last?.y ?? 0) });
  },
  { passive: false },
);

let lastEscape = -Infinity;

keys.addEventListener("keydown", (event) => {
  const shortcut = (event.ctrlKey || event.metaKey) && !event.altKey && /^[a-uw-z]$/i.test(event.key);
  if (event.isComposing || !(shortcut || NAMED_KEYS.test(event.key))) return;
  event.preventDefault();
  if (event.key === "Escape" && event.timeStamp - lastEscape < 600) return secret.focus();
  lastEscape = event.key === "Escape" ? event.timeStamp : -Infinity;
  const held = [
    event.ctrlKey || event.metaKey ? "ControlOrMeta+" : "",
    event.altKey ? "Alt+" : "",
    event.shiftKey ? "Shift+" : "",
  ];
  send({ type: "key", text: held.join("") + event.key });
});

/** Text comes from the field and not from keys, so that every keyboard and input method works. */
function sendTyped() {
  const text = FILLER ? keys.value.replaceAll(FILLER, "") : keys.value;
  if (text) send({ type: "type", text });
  else if (FILLER && !keys.value) send({ type: "key", text: "Backspace" });
  keys.value = FILLER;
}
keys.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || sendTyped());
keys.addEventListener("compositionend", sendTyped);
keys.addEventListener("focus", () => (keys.value = FILLER));
keys.addEventListener("blur", () => (keys.value = ""));
keys.addEventListener("paste", (event) => {
  event.preventDefault();
  send({ type: "paste", text: event.clipboardData?.getData("text/plain") ?? "" });
});
zoom.addEventListener("change", () => byId("pane").classList.toggle("full", zoom.checked));
byId("back").addEventListener("click", () => send({ type: "back" }));
byId("reload").addEventListener("click", () => send({ type: "reload" }));

/** @param {string} title @param {Node[]} content */
function popUp(title, ...content) {
  return make("div", { className: "card", role: "dialog", ariaLabel: title }, make("h3", {}, title), ...content);
}

/** @param {NonNullable<RawPage["dialog"]>} dialog */
function dialogBox(dialog) {
  const answer = make("input", { type: "text", ariaLabel: "Your answer", autocomplete: "off" });
  const answers = [button("OK", () => send({ type: "accept", text: answer.value }), "primary")];
  if (dialog.type !== "alert") answers.push(button("Cancel", () => send({ type: "dismiss" })));
  return popUp(
    "The page says",
    make("blockquote", {}, dialog.type === "beforeunload" ? "Leave this page? Changes may be lost." : dialog.message),
    ...(dialog.type === "prompt" ? [answer] : []),
    make("div", { className: "buttons" }, ...answers),
  );
}

/** @param {NonNullable<RawPage["options"]>} options */
function listBox(options) {
  const choices = options.map(({ label, selected, disabled }, number) =>
    Object.assign(
      button(label, () => send({ type: "choose", number })),
      { disabled, ariaCurrent: String(selected) },
    ),
  );
  return popUp(
    "Choose an option",
    make("div", { className: "options" }, ...choices),
    button("Cancel", () => send({ type: "choose", number: -1 })),
  );
}

/** Shows what the frames leave out. @param {RawPage | null} page @param {Command | null} driver */
export function drive(page, driver) {
  const began = driver && !command;
  command = driver;
  byId("screen").classList.toggle("owned", driver !== null);
  const tabs = page?.tabs ?? [];
  byId("tabs").hidden = tabs.length < 2;
  draw("tabs", tabs, () =>
    tabs.map(({ number, url, current }) =>
      Object.assign(
        button(`Tab ${number}`, () => send({ type: "tab", number }), "quiet"),
        { title: url, ariaCurrent: String(current) },
      ),
    ),
  );
  const changed = draw("overlay", page?.dialog ?? page?.options, () =>
    page?.dialog ? [dialogBox(page.dialog)] : page?.options ? [listBox(page.options)] : [],
  );
  if (driver && (changed || began)) {
    const first = byId("overlay").querySelector("input,[aria-current=true],.primary") ?? (FILLER ? null : keys);
    /** @type {HTMLElement | null} */ (first)?.focus({ preventScroll: true });
  }
}
