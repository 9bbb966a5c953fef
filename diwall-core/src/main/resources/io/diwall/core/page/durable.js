// Finds what will still hold when the page is loaded again: ways to name an element, and its pace.

/** @param {Element} el @param {string} name */
function byAttribute(el, name) {
  const value = el.getAttribute(name);
  return value ? `[${name}="${value.replace(/["\\]/g, "\\$&")}"]` : "";
}

/** Frameworks make ids of counters and random letters, where people use words. @param {Element} el */
function byChosenId(el) {
  const words = el.id.split(/[-_.]|(?<=[a-z])(?=[A-Z])/);
  return words.every((word) => /^[A-Za-z][a-z]+$/.test(word) && /[aeiouy]/i.test(word) && !/[^aeiouy]{5}/i.test(word))
    ? "#" + CSS.escape(el.id)
    : "";
}

/** The selectors from attributes that find this element alone, best first. @param {Element} el */
function ownSelectors(el) {
  const roots = allRoots();
  const tag = CSS.escape(el.localName);
  const name = byAttribute(el, "name") && tag + byAttribute(el, "name");
  return [
    byAttribute(el, "data-testid"),
    name,
    name && el.matches("[type=radio],[type=checkbox],button") ? name + byAttribute(el, "value") : "",
    ...["action", "href"].map((key) => byAttribute(el, key) && tag + byAttribute(el, key)).filter((s) => !/\d/.test(s)),
    byChosenId(el),
  ].filter((selector) => {
    const found = selector ? select(selector, roots) : [];
    return found.length === 1 && found[0] === el;
  });
}

/** @param {Element} el @returns {string} */
function structuralSelector(el) {
  const parent = el.parentElement;
  const position =
    [...(el.parentNode?.children ?? [])].filter((other) => other.localName === el.localName).indexOf(el) + 1;
  const step = `${CSS.escape(el.localName)}:nth-of-type(${position})`;
  if (!parent) return el === document.documentElement ? ":root" : step;
  const anchor = parent.matches("[id],[data-testid],form") && ownSelectors(parent)[0];
  return `${anchor || structuralSelector(parent)} > ${step}`;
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
  const otherRows = twins.map((twin) => itemOf(twin)?.textContent).join("\n");
  const walker = document.createTreeWalker(itemOf(el) ?? el, NodeFilter.SHOW_TEXT);
  const rows = [];
  while (rows.length < 8 && walker.nextNode()) {
    const text = walker.currentNode.textContent?.trim().replace(/\s+/g, " ") ?? "";
    if (text && text !== own && text.length <= 80 && !otherRows.includes(text)) rows.push(text);
  }
  const around = el.parentElement?.closest("form,[data-testid]");
  const structural = structuralSelector(el);
  const matches = select(structural, allRoots()).filter(isVisible);
  return {
    selectors: ownSelectors(el),
    container: around ? ownSelectors(around)[0] : undefined,
    rows,
    twins: document.getElementsByTagName("*").length > SMALL_PAGE ? twins.slice(0, 50).map(idOf) : undefined,
    structural,
    index: matches.length > 1 ? matches.indexOf(el) : undefined,
  };
}

let lastChange = 0;
const changeClock = new MutationObserver(() => (lastChange = performance.now()));

/** The milliseconds since the document last changed, as far as that was watched. Watches from now on. */
function quietFor() {
  changeClock.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
  return Math.min(performance.now() - lastChange, 2 ** 30) | 0;
}
