// Finds ways to name an element that will still hold when the page is loaded again.

/** @param {Element} el @param {string} selector */
function namesOnly(el, selector) {
  const found = select(selector, allRoots());
  return found.length === 1 && found[0] === el;
}

/** A selector from attributes that people chose rather than a framework. @param {Element} el */
function stableSelector(el) {
  /** @param {string} name */
  const by = (name) => (el.getAttribute(name) ? `[${name}="${el.getAttribute(name)?.replace(/["\\]/g, "\\$&")}"]` : "");
  const candidates = [
    by("data-testid"),
    el.id && !/\d{2}|[:«]|[0-9a-f]{8}/.test(el.id) ? "#" + CSS.escape(el.id) : "",
    by("name") && el.localName + by("name"),
    by("name") && el.matches("[type=radio],[type=checkbox],button") ? el.localName + by("name") + by("value") : "",
  ];
  return candidates.find((selector) => selector && namesOnly(el, selector));
}

/** @param {Element} el @returns {string} */
function structuralSelector(el) {
  const parent = el.parentElement;
  const position =
    [...(el.parentNode?.children ?? [])].filter((other) => other.localName === el.localName).indexOf(el) + 1;
  const step = `${CSS.escape(el.localName)}:nth-of-type(${position})`;
  if (!parent) return el === document.documentElement ? ":root" : step;
  return `${(parent.id && stableSelector(parent)) || structuralSelector(parent)} > ${step}`;
}

/** @param {number} id */
function durableNames(id) {
  const el = element(id);
  /** @param {Element} control */
  const wording = (control) =>
    (control.getAttribute("aria-label") ?? control.textContent ?? "").trim() ||
    labelOf(control) ||
    control.getAttribute("title");
  /** @param {Element} control */
  const itemOf = (control) => control.closest("tr,li,[role=row],[role=listitem]");
  labelIndex = null;
  const own = wording(el);
  const twins = select(`${CSS.escape(el.localName)},[role]`, allRoots()).filter(
    (other) => other !== el && wording(other) === own && isVisible(other),
  );
  const walker = document.createTreeWalker(itemOf(el) ?? el, NodeFilter.SHOW_TEXT);
  let row;
  while (twins.length > 0 && !row && walker.nextNode()) {
    const text = walker.currentNode.textContent?.trim() ?? "";
    if (text && text.length <= 80 && twins.every((twin) => !itemOf(twin)?.textContent?.includes(text))) row = text;
  }
  const structural = structuralSelector(el);
  const matches = select(structural, allRoots()).filter(isVisible);
  return {
    stable: stableSelector(el),
    unique: twins.length === 0,
    row,
    structural,
    index: matches.length > 1 ? matches.indexOf(el) : undefined,
  };
}
