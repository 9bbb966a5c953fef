// Decides what a scan takes in beyond the viewport, so that its cost and size stay bounded.

/** Text this close to the viewport is included, so that a secret cut by the edge is recognised. */
const MARGIN = 160;
/** A page with no more elements than this costs little to read whole. */
const SMALL_PAGE = 1500;
/** Where a scan of the whole page stops, and where it stops even for what was asked for. */
const MAX_NODES = 40_000;
const MAX_ASKED_NODES = 60_000;
/** Where it stops even for what is in view. All of the document is then withheld. */
const MAX_DRAWN_NODES = 70_000;
const MAX_CHARACTERS = 8_000_000;
/** A capture of the whole page ends here, and all that it shows must be judged. */
const CAPTURE_HEIGHT = 16_384;

const NAMING_ATTRIBUTES = ["aria-label", "title", "alt", "placeholder", "value"];

/** The elements whose text or name may hold these words, and the frames. @param {string} words */
function mentioning(words) {
  const wanted = words.replace(/\s+/g, "");
  /** @type {Element[]} */
  const found = [];
  // Spaces may lie anywhere, and a pattern finds them without copying the text.
  const pattern = new RegExp([...wanted].map((letter) => letter.replace(/[^\p{L}\p{N}]/u, "\\$&")).join("\\s*"), "i");
  /** @param {string | null} text */
  const mentions = (text) => pattern.test(text ?? "");
  /** @param {ParentNode & Node} parent */
  const descend = (parent) => {
    let [inner, own] = [false, false];
    for (let child = parent.firstChild; child; child = child.nextSibling) {
      if (!mentions(child.textContent)) continue;
      if (child instanceof Element) descend(child);
      inner ||= child instanceof Element;
      own ||= child instanceof Text;
    }
    if (parent instanceof Element && (own || !inner)) found.push(parent);
    else if (parent instanceof ShadowRoot && own) found.push(parent.host);
  };
  const roots = allRoots();
  roots.forEach(descend);
  // The browser narrows the search by the longest piece that it compares in any case.
  const piece = words.match(/[a-z\d]+/gi)?.reduce((most, next) => (next.length > most.length ? next : most));
  const test = piece ? `*="${piece}" i` : "";
  const named = [...NAMING_ATTRIBUTES.map((name) => `[${name}${test}]`), "[aria-labelledby]", ...FRAME_TAGS].join();
  for (const el of select(named, roots)) {
    const isNamed = NAMING_ATTRIBUTES.some((name) => mentions(el.getAttribute(name)));
    // A name may be put together from several elements.
    const refers = el.hasAttribute("aria-labelledby") && mentions(labelOf(el, wordsOf));
    if (isNamed || refers || FRAME_TAGS.has(el.localName)) found.push(el);
  }
  // A label may lie far from its control.
  return [...found, ...found.flatMap((el) => el.closest("label")?.control ?? [])];
}

const FULL = Symbol("full");

/** @param {Partial<ScanNode>} node */
function charactersOf({ text = "", label = "", title = "", href = "", options = [] }) {
  return options.reduce((sum, option) => sum + option.length, text.length + label.length + title.length + href.length);
}

class Reach {
  /** @param {ScanOptions} options */
  constructor(options) {
    const search = options.words !== "" && document.getElementsByTagName("*").length > SMALL_PAGE;
    this.whole = options.whole || (options.words !== "" && !search);
    this.captured = options.whole && options.follow;
    this.search = search;
    this.share = options.share;
    this.taken = 0;
    this.characters = 0;
    /** @type {Scan["gaps"]} */
    this.gaps = search && !this.whole ? "OTHER_WORDS" : "NONE";
    /**
     * The strips of the page around each mention. They are read as a viewport would be, with the
     * neighbours by which a secret is known.
     * @type {Set<number>}
     */
    this.strips = new Set();
    this.mentions = search ? mentioning(options.words) : [];
    for (const el of this.mentions) {
      const { top, bottom, width, height } = rectOf(el);
      const last = Math.floor(Math.min(bottom, top + 10 * CAPTURE_HEIGHT) / MARGIN) + 1;
      for (let strip = Math.floor(top / MARGIN) - 1; strip <= last && width + height > 0; strip++)
        this.strips.add(strip);
    }
  }

  /**
   * Throws FULL if the scan cannot take one more node.
   * @template {Partial<ScanNode>} T @param {T} node
   */
  take(node) {
    this.characters += charactersOf(node);
    if (this.taken++ > this.share * MAX_DRAWN_NODES || this.characters > this.share * MAX_CHARACTERS) throw FULL;
    return node;
  }

  /** Whether something far away lies near a mention. @param {DOMRect} rect @param {number} listed */
  isNearMention(rect, listed) {
    if (this.strips.size === 0) return false;
    const first = Math.floor(rect.top / MARGIN);
    const last = Math.floor(rect.bottom / MARGIN);
    const near =
      last - first < 4
        ? [0, 1, 2, 3].some((step) => first + step <= last && this.strips.has(first + step))
        : [...this.strips].some((strip) => strip >= first && strip <= last);
    return near && this.hasRoom(listed, true);
  }

  /**
   * Whether something far away is still listed. If not, that is noted.
   * @param {number} listed @param {boolean} asked whether it was asked for by name
   */
  hasRoom(listed, asked) {
    if (listed < this.share * (asked ? MAX_ASKED_NODES : MAX_NODES)) return true;
    this.gaps = this.search && !asked && this.gaps !== "ANYTHING" ? "OTHER_WORDS" : "ANYTHING";
    return false;
  }
}
