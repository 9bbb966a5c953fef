// Roles, names and states. A name never includes the value of a field, which may be a secret.

/** @type {Map<string, string>} */
const TAG_ROLES = new Map(
  Object.entries({
    article: "article",
    aside: "complementary",
    blockquote: "blockquote",
    button: "button",
    caption: "caption",
    dd: "definition",
    details: "group",
    dialog: "dialog",
    dt: "term",
    fieldset: "group",
    figure: "figure",
    footer: "contentinfo",
    form: "form",
    frame: "iframe",
    h1: "heading",
    h2: "heading",
    h3: "heading",
    h4: "heading",
    h5: "heading",
    h6: "heading",
    header: "banner",
    hr: "separator",
    iframe: "iframe",
    li: "listitem",
    main: "main",
    menu: "list",
    meter: "meter",
    nav: "navigation",
    ol: "list",
    output: "status",
    p: "paragraph",
    progress: "progressbar",
    search: "search",
    summary: "button",
    table: "table",
    tbody: "rowgroup",
    td: "cell",
    textarea: "textbox",
    tfoot: "rowgroup",
    th: "columnheader",
    thead: "rowgroup",
    tr: "row",
    ul: "list",
  }),
);
/** @type {Map<string, string>} */
const INPUT_ROLES = new Map(
  Object.entries({
    button: "button",
    checkbox: "checkbox",
    file: "button",
    image: "button",
    number: "spinbutton",
    radio: "radio",
    range: "slider",
    reset: "button",
    search: "searchbox",
    submit: "button",
  }),
);
/** Roles are printed as Diwall's own words, so a page cannot invent one. */
const ARIA_ROLES = new Set(
  (
    "alert alertdialog application article banner blockquote button caption cell checkbox columnheader combobox " +
    "complementary contentinfo definition dialog feed figure form grid gridcell group heading img link list listbox " +
    "listitem log main marquee math menu menubar menuitem menuitemcheckbox menuitemradio meter navigation note option " +
    "paragraph progressbar radio radiogroup region row rowgroup rowheader scrollbar search searchbox separator slider " +
    "spinbutton status switch tab table tablist tabpanel term textbox timer toolbar tooltip tree treegrid treeitem"
  ).split(" "),
);
const VALUELESS_INPUTS = new Set("button checkbox file image radio reset submit".split(" "));
const CLASSIC_TAGS = new Set("button input select textarea summary".split(" "));
const CLASSIC_ROLES = new Set("button link tab checkbox menuitem radio combobox spinbutton searchbox".split(" "));
const FURTHER_ROLES = new Set("switch option menuitemcheckbox menuitemradio slider textbox treeitem".split(" "));
const FRAME_TAGS = new Set("iframe frame object embed".split(" "));

/** @param {Element} el */
function isEditor(el) {
  return el instanceof HTMLElement && el.isContentEditable && !el.parentElement?.isContentEditable;
}

/** @param {Element} el @returns {el is HTMLInputElement | HTMLTextAreaElement} */
function isTextField(el) {
  return el instanceof HTMLTextAreaElement || (el instanceof HTMLInputElement && !VALUELESS_INPUTS.has(el.type));
}

/** @param {Element} el @param {string} tag */
function roleOf(el, tag) {
  const stated = el.getAttribute("role")?.trim().split(/\s+/)[0];
  if (stated && stated !== "none" && stated !== "presentation") {
    return ARIA_ROLES.has(stated) ? stated : "";
  }
  if (el instanceof HTMLInputElement) return INPUT_ROLES.get(el.type) ?? "textbox";
  if (el instanceof HTMLSelectElement) return el.multiple || el.size > 1 ? "listbox" : "combobox";
  if (tag === "a") return el.hasAttribute("href") ? "link" : "";
  if (tag === "img") return el.getAttribute("alt") === "" ? "" : "img";
  if (tag === "svg") return el.querySelector(":scope > title") || el.hasAttribute("aria-label") ? "img" : "";
  if (el.hasAttribute("contenteditable") && isEditor(el)) return "textbox";
  if (tag === "section") return el.hasAttribute("aria-label") || el.hasAttribute("aria-labelledby") ? "region" : "";
  return TAG_ROLES.get(tag) ?? "";
}

/** The words inside an element, without its fields. @param {Node} node @returns {string} */
function wordsOf(node) {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || /^(select|textarea|script|style)$/.test(node.localName) || isEditor(node))
    return "";
  if (node instanceof HTMLImageElement) return node.alt;
  const children = node instanceof HTMLSlotElement ? node.assignedNodes({ flatten: true }) : [...node.childNodes];
  const words = children.map(wordsOf).join("");
  return /^(br|div|p|td|th|li)$/.test(node.localName) ? ` ${words} ` : words;
}

/** `labels` searches the page for each field, so one pass is shared. @type {Map<Element, Element[]> | null} */
let labelIndex = null;

/** @param {Element} el @returns {Element[]} */
function labelsOf(el) {
  const field = /** @type {HTMLInputElement} */ (el);
  if (el.getRootNode() !== document) return [...(field.labels ?? [])];
  if (!labelIndex) {
    labelIndex = new Map();
    for (const label of document.querySelectorAll("label")) {
      const { control } = label;
      if (control) labelIndex.set(control, [...(labelIndex.get(control) ?? []), label]);
    }
  }
  return labelIndex.get(el) ?? [];
}

/** The name that an author gave, as opposed to one from the content. @param {Element} el */
function labelOf(el) {
  const root = /** @type {Document} */ (el.getRootNode());
  const referenced = (el.getAttribute("aria-labelledby")?.split(/\s+/) ?? [])
    .map((id) => root.getElementById(id))
    .map((source) => (source ? wordsOf(source) : ""));
  const stated = referenced.join(" ").trim() || el.getAttribute("aria-label")?.trim();
  if (stated) return stated;
  if (el instanceof HTMLInputElement && /^(submit|reset|button|image)$/.test(el.type)) {
    return el.alt || el.value || (el.type === "reset" ? "Reset" : el.type === "button" ? "" : "Submit");
  }
  if (el instanceof HTMLImageElement) return el.alt;
  if ("labels" in el) return labelsOf(el).map(wordsOf).join(" ").trim();
  const caption = /^(fieldset|table|figure|svg)$/.test(el.localName)
    ? el.querySelector(":scope > :is(legend, caption, figcaption, title)")
    : null;
  return caption ? wordsOf(caption).trim() : "";
}

/** The short text just before a field, which people read as its label. @param {Element} el */
function captionBefore(el) {
  /** @type {Node | null} */
  let at = el;
  for (let level = 0; at && level < 3; level++, at = at.parentElement) {
    for (let before = at.previousSibling; before; before = before.previousSibling) {
      if (
        before instanceof Element &&
        (before.matches("input,select,textarea,button,a") || before.querySelector("input,select,textarea"))
      )
        return "";
      const words = (before.textContent?.length ?? 0) > 200 ? null : wordsOf(before).trim();
      if (words !== "") return words && words.length <= 40 ? words : "";
    }
  }
  return "";
}

/** A label stands in for a control that is styled out of sight. @param {Element} el */
function controlOf(el) {
  return /** @type {HTMLElement} */ (el instanceof HTMLLabelElement ? (el.control ?? el) : el);
}

/** @param {Element} el @returns {boolean | null} */
function checkedOf(el) {
  if (el instanceof HTMLInputElement && (el.type === "checkbox" || el.type === "radio")) return el.checked;
  const stated = el.getAttribute("aria-checked");
  return stated === null ? null : stated === "true";
}

/** @param {Element} el */
function isDisabled(el) {
  return el.matches(":disabled") || el.closest("[aria-disabled=true]") !== null;
}

/** @param {Element} el */
function statesOf(el) {
  const states = [];
  const input = /** @type {HTMLInputElement} */ (el);
  const expanded =
    el.localName === "summary" ? String(el.parentElement?.hasAttribute("open")) : el.getAttribute("aria-expanded");
  if (checkedOf(el)) states.push("checked");
  if (isDisabled(el)) states.push("disabled");
  if (expanded === "true") states.push("expanded");
  if (expanded === "false") states.push("collapsed");
  if (el.getAttribute("aria-selected") === "true") states.push("selected");
  if (el.getAttribute("aria-pressed") === "true") states.push("pressed");
  if (input.required) states.push("required");
  if (input.readOnly) states.push("readonly");
  if (el.getAttribute("aria-invalid") === "true" || (input.willValidate && el.matches(":user-invalid")))
    states.push("invalid");
  if (input.type === "file") states.push("file");
  return states;
}

/** Fields that were given a vault value. @type {WeakSet<Element>} */
const secretFields = new WeakSet();

/** Fields that hide what is typed, or did before it was revealed. @type {WeakSet<Element>} */
const passwordFields = new WeakSet();

/** Their names, since a page may reveal a password by making its field anew. @type {Set<string>} */
const passwordNames = new Set();

/** Whether a field is as narrow as the boxes of a code are. @param {Element} el */
function isNarrow(el) {
  return el.getBoundingClientRect().width <= 80;
}

/** What the guards need to judge a field. @param {Element} el @returns {FieldFacts} */
function fieldFacts(el) {
  const type = el instanceof HTMLInputElement ? el.type : el.localName;
  if (type === "password" || getComputedStyle(el).getPropertyValue("-webkit-text-security") !== "none") {
    passwordFields.add(el);
    const name = el.getAttribute("name") || el.id;
    if (name) passwordNames.add(name);
  }
  const label = type === "hidden" ? "" : labelOf(el);
  const group = el.closest("fieldset,[role=group]");
  const host = /** @type {ShadowRoot} */ (el.getRootNode()).host;
  return {
    type,
    name: el.getAttribute("name") ?? host?.getAttribute("name") ?? undefined,
    id: el.id || undefined,
    autocomplete: el.getAttribute("autocomplete") ?? undefined,
    placeholder: el.getAttribute("placeholder") ?? undefined,
    maxlength: el.getAttribute("maxlength") ?? undefined,
    label: label || (type === "hidden" ? "" : (el.getAttribute("title") ?? captionBefore(el))),
    narrow: isNarrow(el) || undefined,
    group: group && !label ? labelOf(group) : undefined,
    secret: secretFields.has(el) || passwordFields.has(el) || undefined,
  };
}
