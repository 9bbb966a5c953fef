// Describes one element for the scan: what it is, what it shows, and whether a person can click it.

const CLASSIC = 1;
const FURTHER = 2;
const ADDED = 3;
const MESSAGES =
  "[role=alert],[role=status],[role=alertdialog],[role=dialog],dialog[open],[aria-live=assertive],[aria-live=polite]," +
  ".error,.errors,.success,.warning,.notice,.notify,.info,.alert,.flash,.toast,.notification,.invalid-feedback";
const DIALOGS = "dialog[open],[role=dialog],[role=alertdialog],[aria-modal=true]";
const CONTROLS = "a[href],button,input,select,textarea,summary,[role=button],[role=link]";

/** @param {Element} el */
function hasClickHandler(el) {
  return (
    listensTo(el, CLICKS) ||
    (el.hasAttributes() &&
      (el.hasAttribute("onclick") || el.hasAttribute("onmousedown") || el.hasAttribute("ondblclick")))
  );
}

/** One handler on a list serves its items. @param {Element | null} el */
function delegatesToItems(el) {
  if (!el || !hasClickHandler(el)) return false;
  const { firstElementChild: first, lastElementChild: last } = el;
  const alike =
    el.childElementCount > 2 &&
    first?.localName === last?.localName &&
    first?.className === last?.className &&
    first?.localName === "div";
  return alike || el.matches("ul,ol,menu,tbody,table,[role=list]");
}

/** @param {Element} el @param {string} tag */
function isDelegatedItem(el, tag) {
  const list = el.parentElement;
  return tag === "tr"
    ? list?.localName === "tbody" && (delegatesToItems(list) || delegatesToItems(list.parentElement))
    : (tag === "li" || tag === "div") && delegatesToItems(list);
}

/** A handler on a large container delegates for its content. @param {Element} el @param {string} tag @param {Box} box */
function handlesOwnClicks(el, tag, box) {
  if (delegatesToItems(el) || !(hasClickHandler(el) || isDelegatedItem(el, tag))) return false;
  return (box[2] - box[0]) * (box[3] - box[1]) < (innerWidth * innerHeight) / 3 && !el.querySelector(CONTROLS);
}

/** @param {Element} el */
function isOutOfSight(el) {
  const rect = el.getBoundingClientRect();
  return rect.width < 2 || rect.height < 2 || rect.right < 0 || !el.checkVisibility({ visibilityProperty: true });
}

/**
 * @param {Element} el @param {string} tag @param {string} role @param {Look} style
 * @param {Box} box @param {Surroundings} around
 * @returns {number} 0, CLASSIC for what the file format numbers first, or FURTHER
 */
function controlKind(el, tag, role, style, box, around) {
  if (box[2] - box[0] < 2 || box[3] - box[1] < 2 || style.visibility !== "visible" || isParked(box[2])) return 0;
  // Stored numbers count an element by the first role that it states, even one that does not exist.
  const counted =
    el
      .getAttribute("role")
      ?.trim()
      .split(/\s+/)[0]
      .replace(/^(none|presentation)$/, "") || role;
  const classic = CLASSIC_TAGS.has(tag) || CLASSIC_ROLES.has(counted) || (tag === "a" && el.hasAttribute("href"));
  // Files number one under a transparent ancestor too, though nobody can see it.
  if (classic && (!around.transparent || getComputedStyle(el).opacity !== "0")) return CLASSIC;
  if (around.transparent) {
    // Custom boxes and pickers lay the real control, transparent, over their drawing.
    return (tag === "input" || tag === "select") && getComputedStyle(el).opacity === "0" && !isTextField(el)
      ? FURTHER
      : 0;
  }
  if (FURTHER_ROLES.has(counted)) return FURTHER;
  if (el instanceof HTMLLabelElement && el.control) return isOutOfSight(el.control) ? FURTHER : 0;
  if (around.inControl || tag === "html" || tag === "body") return 0;
  const pointer = /^(pointer|grab|move)$/.test(style.cursor) && style.cursor !== around.cursor && !delegatesToItems(el);
  if (pointer || handlesOwnClicks(el, tag, box) || el.getAttribute("draggable") === "true") return FURTHER;
  if (el.getAttribute("tabindex") === "0" && !el.querySelector(CONTROLS)) return FURTHER;
  const first = el.firstElementChild;
  const picker = [first, first?.nextElementSibling, el.lastElementChild].find((child) =>
    child?.matches("input[type=file]"),
  );
  return picker && isOutOfSight(picker) && !el.querySelector("label,button") ? FURTHER : 0;
}

/** Adds what an element shows by itself. @param {Element} el @param {ScanNode} node */
function describeContent(el, node) {
  if (el instanceof HTMLSelectElement) {
    node.field = fieldFacts(el);
    node.text = [...el.selectedOptions].map((option) => option.label).join(", ");
    node.options = [...el.options].map((option) => option.label);
    if (node.role === "listbox")
      node.drawn = [...el.querySelectorAll("optgroup")].map((group) => group.label).join("\n");
  } else if (isTextField(el)) {
    node.field = fieldFacts(el);
    node.text = el.value;
    node.captions = captionsOf(el, el, el.value);
  } else if (el instanceof HTMLInputElement && el.type === "file") {
    node.text = [...(el.files ?? [])].map((file) => file.name).join(", ");
  } else if (node.role === "textbox" && !node.surface) {
    node.field = fieldFacts(el);
  }
  if (RANGE_ROLES.has(node.role ?? "")) {
    const { now, min, max } = rangeOf(el);
    node.text ??= el.getAttribute("aria-valuetext") ?? (Number.isNaN(now) ? undefined : String(now));
    if (max > min) node.states = [...(node.states ?? []), `${min} to ${max}`];
  }
  if (el instanceof HTMLInputElement) node.type = el.type;
  if (el instanceof HTMLTableCellElement) node.skipped = columnsSkippedBefore(el) || undefined;
  if (el instanceof HTMLAnchorElement || el instanceof HTMLAreaElement)
    node.href = el.getAttribute("href") ?? undefined;
  if (node.role === "heading") node.level = Number(el.getAttribute("aria-level") ?? el.localName[1]) || 2;
  // A button input, and an image that did not load, draw their name.
  if (
    (node.type && node.role === "button" && node.type !== "file") ||
    (el instanceof HTMLImageElement && !el.naturalWidth)
  ) {
    node.drawn = el.getAttribute("alt") ?? el.getAttribute("value") ?? undefined;
  }
}

/** @param {Element} el @param {number[]} selectors @returns {ScanNode[]} */
function undrawnTexts(el, selectors) {
  const list = el.parentElement?.closest("select");
  if (!list && el.checkVisibility()) return [];
  const texts = [];
  if (list) {
    for (const option of list.options) if (el.contains(option)) texts.push(option.label);
  } else {
    const walker = document.createTreeWalker(el, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) texts.push(walker.currentNode.textContent ?? "");
  }
  return texts
    .filter((text) => text.trim())
    .map((text) => ({ parent: -1, id: idOf(el), owner: list ? idOf(list) : 0, box: [0, 0, 0, 0], text, selectors }));
}

const KNOWS_OPEN = CSS.supports("selector(:open)");

/** @param {Element} el */
function isDroppedDown(el) {
  return KNOWS_OPEN && el.matches("select:open");
}

/** A style sheet can show the content of closed details. @param {Element} el */
function isFolded(el) {
  return !el.hasAttribute("open") && getComputedStyle(el, "::details-content").contentVisibility !== "visible";
}

/** The text that a style sheet adds, or what it says in its place. @param {Element} el @param {string} pseudo @returns {string} */
function generatedText(el, pseudo, spoken = false) {
  const style = getComputedStyle(el, pseudo);
  let { content } = style;
  if (pseudo === "::marker" && content === "normal") content = style.listStyleType;
  if (!content.includes('"') || style.display === "none") return "";
  const strings = content.replace(/url\("(?:[^"\\]|\\.)*"\)/g, "").match(/"(?:[^"\\]|\\.)*"|\//g) ?? [""];
  const slash = strings.includes("/") ? strings.indexOf("/") : strings.length;
  const text = strings
    .slice(...(spoken ? [slash + 1] : [0, slash]))
    .map((string) => string.slice(1, -1))
    .join("")
    .replace(/\\([0-9a-f]{1,6}) ?|\\(.)/gi, (_, hex, plain) => plain ?? String.fromCodePoint(parseInt(hex, 16)))
    .replace(/\p{Co}/gu, "");
  return text || spoken || slash === strings.length ? text : generatedText(el, pseudo, true);
}

const TOKEN_NAME = new RegExp(`token|${WORDS.csrf}`, "iu");
let lastStorage = "";

/**
 * The document's storage and the tokens in its head, when they have changed since they were last given.
 * @param {number} room in characters
 */
function changedStorage(room) {
  try {
    const entries = [localStorage, sessionStorage].flatMap((store) => Object.entries(store));
    for (const { name, content } of document.head?.querySelectorAll("meta") ?? []) {
      if (TOKEN_NAME.test(name)) entries.unshift([name, content]);
    }
    // Tokens are short, so the long values are the ones to do without.
    const kept = entries
      .filter(([, value]) => value.length < 50_000)
      .slice(0, 500)
      .sort((a, b) => a[1].length - b[1].length)
      .filter(([name, value]) => (room -= name.length + value.length) >= 0);
    const json = JSON.stringify(kept);
    if (json === lastStorage) return undefined;
    lastStorage = json;
    return /** @type {[string, string][]} */ (JSON.parse(json));
  } catch {
    return undefined; // Sandboxed documents have no storage.
  }
}
