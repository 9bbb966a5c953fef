// Anything can be positioned into view from anywhere, so a scan may trust no element for lying in a
// far one. But the browser can say in one answer where all the text of many siblings lies. A stretch
// of siblings that one scan has measured and found far is checked that way by the next ones, along
// with those of its elements that have no text to go by.

/** How many elements make a stretch. */
const STRETCH_SIZE = 200;
/** What these draw is not their text. */
const OPAQUE_TAGS = new Set("input textarea select canvas iframe object embed video audio svg use".split(" "));

/** By each of its siblings. @type {WeakMap<Node, Stretch>} */
const stretches = new WeakMap();

/** Counts the scans that have measured for themselves. */
let surveys = 0;

/** @param {Node | null} node */
function forgetStretchAround(node) {
  for (let at = node; at; at = at.parentNode) {
    const stretch = stretches.get(at);
    if (stretch) stretch.stale = true;
  }
}

/** @param {MutationRecord[]} records */
function forgetChangedStretches(records) {
  for (const { target, previousSibling, removedNodes } of records) {
    for (const node of [target, previousSibling, ...removedNodes]) forgetStretchAround(node);
  }
}
const stretchObserver = new MutationObserver(forgetChangedStretches);

/** Around the siblings' boxes and all the text within them. @param {Node} first @param {Node} last */
function extentOf(first, last) {
  ruler.setEndAfter(last);
  ruler.setStartBefore(first);
  return ruler.getBoundingClientRect();
}

/** A class on the body can restyle all of a stretch. @param {Node | null} node @returns {string} */
function attributesAround(node) {
  if (!node) return "";
  const own = node instanceof Element ? [...node.attributes].map(({ name, value }) => `${name}=${value}`) : [];
  return `${own.join(" ")}<${attributesAround(node instanceof ShadowRoot ? node.host : node.parentNode)}`;
}

/** What one scan has measured away from the viewport. */
class Survey {
  /**
   * @param {Element[]} wanted those that are listed wherever they lie
   * @param {boolean} asBefore whether the places that the last scan found will do
   */
  constructor(wanted, asBefore) {
    this.asBefore = asBefore;
    if (!asBefore) surveys++;
    forgetChangedStretches(stretchObserver.takeRecords());
    /** @type {Set<Stretch | undefined>} */
    this.wanted = new Set();
    for (const el of wanted)
      for (let at = /** @type {Node | null} */ (el); at; at = at.parentNode) this.wanted.add(stretches.get(at));
    this.measured = 0;
    this.controls = 0;
    /** Counts what no stretch may hold: anything in view, a shadow root, another stretch. */
    this.breaks = 0;
    /** Counts the texts and the textless elements. Either one vouches for the elements around it. */
    this.witnesses = 0;
    /** @type {Element[]} */
    this.textless = [];
    /** @type {Element[]} */
    this.undrawn = [];
    /** @type {Element[]} */
    this.fields = [];
    /** @type {Map<Node | null, string>} */
    this.settings = new Map();
  }

  /** @param {Node} node */
  settingOf({ parentNode }) {
    if (!this.settings.has(parentNode)) this.settings.set(parentNode, attributesAround(parentNode));
    return this.settings.get(parentNode);
  }

  /** @param {Node} first @returns {StretchStart} */
  start(first) {
    const { measured, controls, breaks, textless, undrawn, fields } = this;
    return {
      first,
      measured,
      controls,
      breaks,
      textless: textless.length,
      undrawn: undrawn.length,
      fields: fields.length,
    };
  }

  /** Keeps what was measured since the start as a stretch. @param {StretchStart} start @param {Node} last */
  keep(start, last) {
    const { first } = start;
    // The parser attaches a declared shadow root without a mutation.
    if (document.readyState === "loading" || this.breaks++ !== start.breaks) return;
    /** @type {Stretch} */
    const stretch = {
      first,
      last,
      extent: extentOf(first, last),
      foundFar: 0,
      setting: this.settingOf(first),
      controls: this.controls - start.controls,
      textless: this.textless.slice(start.textless),
      undrawn: this.undrawn.slice(start.undrawn),
      fields: this.fields.slice(start.fields),
      stale: false,
    };
    for (let at = /** @type {Node | null} */ (first); at && at !== last.nextSibling; at = at.nextSibling) {
      const overlapped = stretches.get(at);
      if (overlapped) overlapped.stale = true;
      stretches.set(at, stretch);
    }
    // Not the document, which would miss what happens to them while they are taken out of it.
    const parent = /** @type {Node} */ (first.parentNode);
    stretchObserver.observe(parent, { subtree: true, childList: true, attributes: true, characterData: true });
  }

  /**
   * The stretch that starts with a node, if all of it is still far away.
   * @param {Node} node @param {(rect: DOMRect) => boolean} isFar
   */
  passable(node, isFar) {
    const stretch = stretches.get(node);
    if (stretch?.first !== node || stretch.stale || this.wanted.has(stretch)) return null;
    if (this.asBefore && stretch.foundFar === surveys) return isFar(stretch.extent) ? stretch : null;
    const extent = extentOf(node, stretch.last);
    const far =
      isFar(extent) &&
      stretch.setting === this.settingOf(node) &&
      Math.abs(extent.height - stretch.extent.height) < 1 &&
      stretch.textless.every((el) => isFar(el.getBoundingClientRect())) &&
      !stretch.undrawn.some((el) => el.checkVisibility() || getComputedStyle(el).display === "contents");
    return far ? Object.assign(stretch, { extent, foundFar: surveys }) : null;
  }
}
