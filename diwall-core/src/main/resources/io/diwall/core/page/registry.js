// Numbers nodes for Java, and keeps track of shadow roots and of what selectors match.
// These files run as one script in an isolated world, where the page's patches do not reach.

/** @type {WeakMap<Node, number>} */
const ids = new WeakMap();
/** @type {Map<number, WeakRef<Node>>} */
const nodesById = new Map();
/** @type {FinalizationRegistry<number>} */
const collected = new FinalizationRegistry((id) => nodesById.delete(id));
let lastId = 0;

/** @param {Node} node */
function idOf(node) {
  let id = ids.get(node);
  if (id === undefined) {
    id = ++lastId;
    ids.set(node, id);
    nodesById.set(id, new WeakRef(node));
    collected.register(node, id);
  }
  return id;
}

const GONE = Symbol("gone");
/** Higher ids name a hidden value within a node: see Element.part. */
const PARTS = 2 ** 26;

/** @param {number} id */
function element(id) {
  const node = nodesById.get(id % PARTS)?.deref();
  if (!node?.isConnected || node.ownerDocument !== document) throw GONE;
  return /** @type {HTMLElement} */ (node instanceof Text ? drawnParent(node) : node);
}

/** @type {WeakMap<Element, ShadowRoot>} */
const closedRoots = new WeakMap();
/** What elements listen to, as the bits below. @type {WeakMap<EventTarget, number>} */
const listening = new WeakMap();
/** The handlers that stored mark numbers count, and the other ones of a mouse button. */
const CLICKS = 1;
const PRESSES = 2;
const DROPS = 4;
const WHEEL = 8;
/** The root of a framework listens to every event, which says nothing about it. */
const EVERYTHING = 16;
const TYPING = 32;

/** @param {Element} el @param {number} kinds */
function listensTo(el, kinds) {
  return ((listening.get(el) ?? 0) & kinds) !== 0;
}

/** Elements that are known to have no closed root that the parser made. @type {WeakSet<Element>} */
const checkedHosts = new WeakSet();
/** @type {Set<Element>} */
const uncheckedHosts = new Set();
const HOST_TAGS = new Set(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(" "),
);

/** @param {Element} el */
function rootOf(el) {
  return el.shadowRoot ?? closedRoots.get(el) ?? null;
}

/** @param {ShadowRoot} root @returns {boolean} whether it was unknown */
function adopt(root) {
  const unknown = rootOf(root.host) === null;
  closedRoots.set(root.host, root);
  forgetStretchAround(root.host);
  knownRoots = null;
  return unknown;
}

/** @param {Element} el @param {string} tag */
function notePossibleHost(el, tag) {
  if ((HOST_TAGS.has(tag) || tag.includes("-")) && !checkedHosts.has(el)) uncheckedHosts.add(el);
}

/** Only the DevTools protocol sees the closed roots of declarative markup: Java asks it about these. */
function takeUncheckedHosts() {
  const hosts = [...uncheckedHosts];
  uncheckedHosts.clear();
  if (document.readyState !== "loading") for (const host of hosts) checkedHosts.add(host);
  return hosts;
}

/** What other worlds hand over, as the relatedTarget of an event. @type {EventTarget[]} */
const handedOver = [];
let newRoots = false;
performance.addEventListener(CHANNEL + ":give", (event) => {
  const { relatedTarget, detail } = /** @type {FocusEvent} */ (event);
  if (relatedTarget && detail) listening.set(relatedTarget, (listening.get(relatedTarget) ?? 0) | detail);
  else if (relatedTarget instanceof ShadowRoot) {
    adopt(relatedTarget);
    newRoots = true;
  } else if (relatedTarget) handedOver.push(relatedTarget);
});

function askHooks() {
  performance.dispatchEvent(new Event(CHANNEL + ":ask"));
}

/** Collects what the hooks have seen. A new shadow root or drawing outdates the last capture. */
function syncWithHooks() {
  askHooks();
  if ((takeRedrawn() || newRoots) && watch) watch.mutated = true;
  newRoots = false;
}

/** @param {MutationRecord} record */
function movesElements({ addedNodes, removedNodes }) {
  return [...addedNodes, ...removedNodes].some((node) => node instanceof Element);
}

/** Kept until an element comes or goes. @type {(Document | ShadowRoot)[] | null} */
let knownRoots = null;
/** @param {MutationRecord[]} records */
function forgetRoots(records) {
  if (records.some(movesElements)) {
    knownRoots = null;
    rootObserver.disconnect();
  }
}
const rootObserver = new MutationObserver(forgetRoots);

/** @returns {(Document | ShadowRoot)[]} */
function allRoots() {
  askHooks();
  forgetRoots(rootObserver.takeRecords());
  if (knownRoots) return knownRoots;
  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  for (const root of roots) {
    rootObserver.observe(root, { subtree: true, childList: true });
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const inner = rootOf(/** @type {Element} */ (node));
      if (inner) roots.push(inner);
    }
  }
  // The parser attaches a declared root without a mutation.
  knownRoots = document.readyState === "loading" ? null : roots;
  return roots;
}

/** @type {Map<string, NodeListOf<Element>>} */
const queried = new Map();
/** @param {MutationRecord[]} records */
function forgetQueries(records) {
  if (records.some((record) => record.attributeName || movesElements(record))) {
    queried.clear();
    queryObserver.disconnect();
  }
}
const queryObserver = new MutationObserver(forgetQueries);

/** For the selectors of every scan: their matches are kept until an element or attribute changes. @param {string} selector */
function queryDocument(selector) {
  forgetQueries(queryObserver.takeRecords());
  queryObserver.observe(document, { subtree: true, childList: true, attributes: true });
  const found = queried.get(selector) ?? document.querySelectorAll(selector);
  queried.set(selector, found);
  return found;
}

/** Matches of selectors in Playwright's own syntax. @type {Map<string, Element[]>} */
const foreignMatches = new Map();

/** @param {string} selector @returns {boolean} whether it matches something new */
function keepHandedOver(selector) {
  const before = new Set(foreignMatches.get(selector));
  const now = /** @type {Element[]} */ (handedOver.splice(0));
  foreignMatches.set(selector, now);
  return now.some((el) => !before.has(el));
}

/** @param {string} selector */
function isCss(selector) {
  try {
    document.createDocumentFragment().querySelector(selector);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} selector @param {(Document | ShadowRoot)[]} roots */
function select(selector, roots) {
  const found = isCss(selector) ? roots.flatMap((root) => [...root.querySelectorAll(selector)]) : [];
  return found.length > 0 ? found : (foreignMatches.get(selector) ?? []).filter((el) => el.isConnected);
}

/** The parent in the tree that is drawn. @param {Node} node @returns {Element | null} */
function drawnParent(node) {
  const parent = node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const slots = [...(rootOf(parent)?.querySelectorAll("slot") ?? [])];
  return slots.find((slot) => slot.assignedNodes().includes(node)) ?? parent;
}

/** @param {Node | null} node @param {(el: Element) => boolean} test @returns {Element | null} */
function closest(node, test) {
  for (let at = node; at; at = drawnParent(at)) {
    if (at instanceof Element && test(at)) return at;
  }
  return null;
}

/** @param {Element} outer @param {Node | null} inner */
function encloses(outer, inner) {
  return closest(inner, (el) => el === outer) !== null;
}

function focused() {
  let el = document.activeElement;
  for (let inner = el; inner; inner = rootOf(inner)?.activeElement ?? null) el = inner;
  return /** @type {HTMLElement | null} */ (el);
}
