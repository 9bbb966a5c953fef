// Roles and states.

/** @type {Map<string, string>} */
const TAG_ROLES = new Map(
  Object.entries({
    address: "group",
    article: "article",
    aside: "complementary",
    blockquote: "blockquote",
    button: "button",
    caption: "caption",
    code: "code",
    dd: "definition",
    del: "deletion",
    details: "group",
    dfn: "term",
    dialog: "dialog",
    dt: "term",
    em: "emphasis",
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
    hgroup: "group",
    hr: "separator",
    iframe: "iframe",
    ins: "insertion",
    li: "listitem",
    main: "main",
    mark: "mark",
    math: "math",
    menu: "list",
    meter: "meter",
    nav: "navigation",
    ol: "list",
    output: "status",
    p: "paragraph",
    progress: "progressbar",
    s: "deletion",
    search: "search",
    strong: "strong",
    sub: "subscript",
    summary: "button",
    sup: "superscript",
    table: "table",
    tbody: "rowgroup",
    td: "cell",
    textarea: "textbox",
    tfoot: "rowgroup",
    th: "columnheader",
    thead: "rowgroup",
    time: "time",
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
const ARIA_ROLES = new Set(WORDS.roles.split(" "));
const ROLE_SYNONYMS = new Map(Object.entries({ image: "img", directory: "list", presentation: "none" }));
/** These say how words are set, and nothing of what a click on them does. */
const PHRASE_ROLES = new Set("code deletion emphasis insertion mark strong subscript superscript time".split(" "));
const RANGE_ROLES = new Set("slider progressbar meter spinbutton scrollbar".split(" "));
const CURRENT = ".active,.is-active,.current,.selected";
const SECTIONS = "article,aside,main,nav,section,[role=article],[role=complementary],[role=main],[role=navigation]";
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

/** @param {Element} el */
function isNamed(el) {
  return Boolean(labelOf(el) || el.getAttribute("title")?.trim());
}

/** The first stated role that exists and applies, else the element's own. @param {Element} el @param {string} tag */
function roleOf(el, tag) {
  const words = el.getAttribute("role")?.toLowerCase().split(/\s+/) ?? [];
  for (const word of words) {
    const stated = ROLE_SYNONYMS.get(word) ?? word;
    if (stated === "none") {
      // What takes the focus or has a name cannot be mere presentation.
      if (el.matches(`${CONTROLS},[tabindex],[contenteditable],[aria-label],[aria-labelledby],[aria-describedby]`))
        break;
      return "";
    }
    if (
      ARIA_ROLES.has(stated) &&
      (!/^(region|form)$/.test(stated) || isNamed(el) || (words.length === 1 && !implicitRole(el, tag)))
    )
      return stated;
  }
  return implicitRole(el, tag);
}

/** @param {Element} el @param {string} tag */
function implicitRole(el, tag) {
  if (el instanceof HTMLInputElement)
    return el.list && /^(text|search|tel|url|email)$/.test(el.type)
      ? "combobox"
      : (INPUT_ROLES.get(el.type) ?? "textbox");
  if (el instanceof HTMLSelectElement) return el.multiple || el.size > 1 ? "listbox" : "combobox";
  if (tag === "a" || tag === "area") return el.hasAttribute("href") ? "link" : "";
  if (tag === "img") return el.getAttribute("alt") === "" && !labelOf(el) ? "" : "img";
  if (tag === "svg") return el.querySelector(":scope > title") || el.hasAttribute("aria-label") ? "img" : "";
  if (el.hasAttribute("contenteditable") && isEditor(el)) return "textbox";
  if (tag === "section") return isNamed(el) ? "region" : "";
  if (tag === "td") return el.closest("table")?.matches("[role$=grid]") ? "gridcell" : "cell";
  if (tag === "th") {
    const scope =
      el.getAttribute("scope") ?? (!el.closest("thead") && el.parentElement?.querySelector(":scope > td") ? "row" : "");
    return scope.startsWith("row") ? "rowheader" : "columnheader";
  }
  if ((tag === "header" || tag === "footer") && el.parentElement?.closest(SECTIONS)) return "section" + tag;
  return TAG_ROLES.get(tag) ?? "";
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
function isMixed(el) {
  return el.matches("[type=checkbox]:indeterminate,[aria-checked=mixed],[aria-pressed=mixed]");
}

/** Where an element stands among its like. @param {Element} el */
function standingOf(el) {
  const states = [];
  // The link or button is what a person takes for the item of a menu, or the head of a column.
  const item = /^(a|button)$/.test(el.localName) ? el.parentElement : null;
  const sort = (item?.closest("[aria-sort]") ?? el).getAttribute("aria-sort") ?? "";
  const styled =
    el.localName === "a" &&
    !el.hasAttribute("aria-selected") &&
    (el.matches(CURRENT) || (item?.localName === "li" && item.matches(CURRENT)));
  if (el.getAttribute("aria-selected") === "true") states.push("selected");
  if (styled || !/^(false|)$/.test(el.getAttribute("aria-current") ?? "")) states.push("current");
  if (/^(ascending|descending|other)$/.test(sort)) states.push(sort === "other" ? "sorted" : "sorted " + sort);
  return states;
}

/** @param {Element} el @returns {{now: number, min: number, max: number}} each NaN unless it is stated */
function rangeOf(el) {
  const native = el.matches("input[type=range],meter,progress:not(:indeterminate)")
    ? /** @type {HTMLMeterElement} */ (el)
    : null;
  /** @param {string} name @param {unknown} otherwise */
  const read = (name, otherwise) => parseFloat(el.getAttribute("aria-value" + name) ?? String(otherwise));
  return {
    now: read("now", native?.value),
    min: read("min", native && (native.min || 0)),
    max: read("max", native && (native.max || 100)),
  };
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
  if (isMixed(el)) states.push("mixed");
  else if (checkedOf(el)) states.push("checked");
  if (isDisabled(el)) states.push("disabled");
  if (expanded === "true") states.push("expanded");
  if (expanded === "false") states.push("collapsed");
  states.push(...standingOf(el));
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
  // Words that a name leaves out still say what the field takes.
  const label = type === "hidden" ? "" : labelOf(el, wordsOf);
  const group = el.closest("fieldset,[role=group]");
  const host = /** @type {ShadowRoot} */ (el.getRootNode()).host;
  return {
    type,
    name: el.getAttribute("name") ?? host?.getAttribute("name") ?? undefined,
    id: el.id || undefined,
    // The filter of a drop-down says "new-password" only to keep the browser's suggestions away.
    autocomplete: el.matches("[role=combobox][autocomplete=new-password]")
      ? undefined
      : (el.getAttribute("autocomplete") ?? undefined),
    placeholder: el.getAttribute("placeholder") ?? undefined,
    maxlength: el.getAttribute("maxlength") ?? undefined,
    label: label || (type === "hidden" ? "" : (el.getAttribute("title") ?? captionBefore(el))),
    narrow: isNarrow(el) || undefined,
    group: group && !label ? labelOf(group, wordsOf) : undefined,
    secret: secretFields.has(el) || passwordFields.has(el) || undefined,
  };
}
