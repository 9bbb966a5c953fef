// What waits for the owner: a question, the agent's call for help, a login to store.
import { post } from "./connection.js";
import { button, make } from "./dom.js";

/** A card can appear under a click that was meant for the one before. */
const SETTLE_MILLIS = 400;

function noteField() {
  const words = "A word to the agent (optional)";
  return make("input", { type: "text", placeholder: words, ariaLabel: words, maxLength: 1000, autocomplete: "off" });
}

/** console.js keeps it counting. @param {"question" | "control"} of */
function timeLeft(of) {
  return make("time", { className: `left-of-${of}` });
}

/** @param {string} className @param {string} title @param {(Node | string)[]} aside @param {Node[]} content */
function card(className, title, aside, ...content) {
  const heading = make(
    "div",
    { className: "title" },
    make("h3", {}, title),
    make("p", { className: "muted" }, ...aside),
  );
  return make("section", { className: `card ${className}`, ariaLabel: title }, heading, ...content);
}

/** @param {Node[]} children */
function buttons(...children) {
  return make("div", { className: "buttons" }, ...children);
}

/** @param {Session} session @param {Question} question @param {Command} command */
export function questionCard(session, question, command) {
  const note = noteField();
  /** @param {string} name */
  const answer = (name) => () => command(name, { id: question.id, note: note.value });
  const answers = [button("Approve", answer("approve"), "primary"), button("Refuse", answer("refuse"))];
  if (question.always) answers.push(button("Always allow", answer("always")));
  for (const each of answers) each.disabled = true;
  setTimeout(() => answers.forEach((each) => (each.disabled = false)), SETTLE_MILLIS);

  const image = make("img", { alt: "The page just before, masked" });
  const capture = button("", () => capture.classList.toggle("large"), "capture");
  capture.append(image);
  capture.hidden = true;
  post("capture", { session: session.id, id: question.id }).then(
    async (reply) => {
      const src = reply.ok ? await reply.text() : "";
      if (src) image.src = src;
      capture.hidden = !src;
    },
    () => capture.remove(),
  );
  const fields = Object.entries(question.fields).flatMap(([name, values]) =>
    values.filter(Boolean).flatMap((value) => [make("dt", {}, name), make("dd", {}, value)]),
  );
  const empty = Object.keys(question.fields).filter((name) => question.fields[name].includes(""));
  if (empty.length)
    fields.push(make("dt", {}, make("i", {}, "sent empty")), make("dd", { className: "muted" }, empty.join(", ")));
  const words = make("div", {}, make("p", {}, make("bdi", {}, question.headline)));
  if (fields.length)
    words.append(make("dl", { tabIndex: 0, ariaLabel: "Its fields, as the page names them" }, ...fields));
  if (question.step) words.append(make("p", { className: "muted" }, "Step: ", make("bdi", {}, question.step)));
  words.append(make("p", { className: "muted" }, "Why you are asked: ", make("bdi", {}, question.rule)));
  return card(
    "asks",
    "May this go ahead?",
    ["Refused in ", timeLeft("question")],
    make("div", { className: "about" }, words, capture),
    buttons(...answers, note),
  );
}

/** @param {Control} control @param {Command} command @returns {Node[]} */
export function turnCard(control, command) {
  const note = noteField();
  const said = control.message ? [make("blockquote", {}, control.message)] : [];
  if (control.state === "asked") {
    const warning = "These are the agent's words. Check the page's address before you type a password.";
    return [
      card(
        "asks",
        "The agent asks for your help",
        ["It gives up in ", timeLeft("control")],
        ...said,
        make("p", { className: "muted" }, warning),
        buttons(
          button("Take over", () => command("take-over", {}), "primary"),
          button("Refuse", () => command("decline", { note: note.value })),
          note,
        ),
      ),
    ];
  }
  if (!control.driving) return [];
  return [
    card(
      "",
      "You have the page",
      ["With no input, the session ends in ", timeLeft("control")],
      ...said,
      buttons(
        button("Hand back", () => command("hand-back", { note: note.value }), "primary"),
        note,
      ),
    ),
  ];
}

/** @param {Offer} offer @param {Command} command */
export function offerCard(offer, command) {
  return card(
    "",
    "Keep this login?",
    [],
    make("p", {}, offer.text),
    buttons(
      button("Store in the vault", () => command("store", { id: offer.id })),
      button("No, thanks", () => command("forget", { id: offer.id })),
    ),
  );
}
