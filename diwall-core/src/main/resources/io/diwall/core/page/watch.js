// A page cannot be frozen for a capture. So it is scanned before, and again on every frame in which
// it has changed, until the capture is over: whatever was drawn was seen in one of those scans.
// An idle frame is scanned once, and spoils the capture if it changes: see idle.js.

const MAX_SCANS = 200;
const ANY_MUTATION = { subtree: true, childList: true, attributes: true, characterData: true };

/** A view transition draws a picture of what the page was, which no scan can read. @param {Animation[]} animations */
function showsThePast(animations) {
  return (
    Boolean(/** @type {{activeViewTransition?: unknown}} */ (document).activeViewTransition) ||
    animations.some((animation) =>
      /** @type {KeyframeEffect | null} */ (animation.effect)?.pseudoElement?.startsWith("::view-transition"),
    )
  );
}

/** @param {CSSStyleSheet} sheet */
function countRules(sheet) {
  try {
    return sheet.disabled ? 0 : sheet.cssRules.length;
  } catch {
    return 1; // The page cannot read or change a sheet of another origin either.
  }
}

class Watch {
  /** @param {ScanOptions} options */
  constructor(options) {
    this.options = options;
    this.mutated = false;
    this.observer = new MutationObserver(() => (this.mutated = true));
    /** @type {Scan[]} */
    this.later = [];
    /** What the later scans may still hold, as a part of what one scan may. */
    this.room = 2 * options.share;
    /** @type {Node[]} */
    this.sources = [];
    /** @type {[Element, string][]} */
    this.generated = [];
    /** @type {Scanner["latent"]} */
    this.latent = { panes: [], undisplayed: [] };
    /** @type {(Document | ShadowRoot)[]} */
    this.roots = [];
    this.signature = "";
    this.listing = "";
    this.size = 0;
    this.frame = 0;
    this.fetched = false;
    /** Whether this is a frame that tells of its changes, and is not followed. */
    this.idle = false;
    /** Whether such a frame of this page has told of one. */
    this.stirred = false;
    this.blind = options.follow && showsThePast(document.getAnimations());
    // Resize observers run after every animation callback and the layout, just before painting.
    this.beforePaint = new ResizeObserver(() => this.sample());
    this.first = this.scan(options);
  }

  /** @param {ScanOptions} options */
  scan(options) {
    askHooks();
    labelIndex = null;
    const scanner = new Scanner(options);
    syncWithHooks();
    const scan = scanner.run();
    this.size = Math.max(scanner.reach.taken / MAX_DRAWN_NODES, scanner.reach.characters / MAX_CHARACTERS);
    this.sources = scanner.sources;
    this.latent = scanner.latent;
    this.listing = scanner.listing;
    this.roots = [document, ...scanner.roots];
    this.generated = scanner.nodes.flatMap((node, i) =>
      node.pseudo ? [/** @type {[Element, string]} */ ([scanner.sources[i], "::" + node.pseudo])] : [],
    );
    this.idle = options.idle === true && !this.blind && canIdle(this.roots, this.latent.panes);
    if (options.follow) tellOfChangesIn(this.idle ? this.roots : []);
    if (options.follow && !this.idle) {
      for (const root of this.roots) this.observer.observe(root, ANY_MUTATION);
      this.observer.takeRecords();
      this.mutated = false;
      this.signature = this.sign(document.getAnimations(), scanner.rects);
    }
    return scan;
  }

  /**
   * Sums up what can change without a mutation: places, values, style sheets and animations.
   * @param {Animation[]} animations @param {Map<Node, DOMRect>} [measured] the places that are known already
   */
  sign(animations, measured) {
    const facts = [location.href, innerWidth, innerHeight, scrollX, scrollY, focused()?.localName];
    facts.push(complaintOf(focused()));
    for (const source of this.sources) {
      const { x, y, width, height } = measured?.get(source) ?? rectOf(source);
      facts.push(x, y, width, height);
      if (source instanceof HTMLSelectElement) facts.push(String(isDroppedDown(source)));
      if ("value" in source) facts.push(String(source.value), String(/** @type {HTMLInputElement} */ (source).checked));
    }
    for (const [el, pseudo] of this.generated) facts.push(generatedText(el, pseudo));
    for (const pane of this.latent.panes) facts.push(pane.scrollLeft, pane.scrollTop);
    facts.push(this.latent.undisplayed.filter((el) => el.checkVisibility()).length);
    for (const root of this.roots)
      facts.push([...root.styleSheets, ...root.adoptedStyleSheets].map(countRules).join(" "));
    for (const animation of animations) {
      const effect = /** @type {KeyframeEffect | null} */ (animation.effect);
      const el = effect?.target;
      // What an animation brings into view was not in the last scan.
      if (el && (el.textContent || effect.pseudoElement || rootOf(el) || el.matches(":has(*),input,iframe"))) {
        const { x, y, width, height } = el.getBoundingClientRect();
        facts.push(x, y, width, height, effect.pseudoElement ? Number(animation.currentTime) : 0);
      }
    }
    return facts.join();
  }

  changed(animations = document.getAnimations()) {
    syncWithHooks();
    this.mutated ||= this.observer.takeRecords().length > 0;
    return this.mutated || this.sign(animations) !== this.signature;
  }

  /**
   * A change of style can show text and leave no sign. Only another walk finds that, which is too slow for each frame.
   * Returns whether anything new is listed, which the capture may show in another place.
   */
  walkAgain() {
    const hosts = uncheckedHosts.size;
    const scanner = new Scanner({ ...this.options, hitTest: false });
    scanner.walk();
    if (scanner.list() === this.listing && uncheckedHosts.size === hosts) return false;
    const known = new Set((this.later.at(-1) ?? this.first).nodes.map(({ id, pseudo }) => `${id} ${pseudo}`));
    this.scanAgain();
    return scanner.nodes.some(({ id, pseudo }) => !known.has(`${id} ${pseudo}`));
  }

  /** All of a document that was cut short is masked, whatever it goes on to show. */
  isWorthScanning() {
    return !this.blind && !this.first.cutShort;
  }

  /** Returns whether it scanned again. */
  sample() {
    const animations = document.getAnimations();
    this.blind ||= showsThePast(animations);
    const changed = this.isWorthScanning() && this.changed(animations);
    if (changed) this.scanAgain();
    return changed;
  }

  scanAgain() {
    this.later.push(this.scan({ ...this.options, hitTest: false, idle: false }));
    this.room -= this.size;
    this.blind ||= this.later.length >= MAX_SCANS || this.room < 0;
  }

  follow() {
    this.frame = requestAnimationFrame(() => {
      this.beforePaint.disconnect();
      if (document.documentElement) this.beforePaint.observe(document.documentElement);
      this.follow();
    });
  }

  stopFollowing() {
    cancelAnimationFrame(this.frame);
    this.beforePaint.disconnect();
  }

  /** Storage is reported once, so what a scan that nobody fetched has taken must be reported again. */
  abandon() {
    this.stopFollowing();
    if (!this.fetched) lastStorage = "";
    this.fetched = true;
  }

  /** @param {boolean} restyled whether its styles or layout may have been worked out again */
  end(restyled) {
    this.stopFollowing();
    const missed = !this.sample() && restyled && this.isWorthScanning() && this.walkAgain();
    this.fetched = !this.blind;
    return { scans: this.blind ? [] : this.later, complete: !this.blind && !missed, stirred: this.stirred };
  }

  dispose() {
    this.stopFollowing();
    this.observer.disconnect();
  }
}

/** That of the last capture. @type {Watch | null} */
let watch = null;
/** Whether no other scan has been made since. */
let watchIsLatest = false;

/** @param {ScanOptions} options */
function beginScan(options) {
  // An idle frame is not asked for its end, so it hears only now whether its scan arrived.
  if (watch?.idle && options.idleScansArrived) watch.fetched = true;
  watch?.abandon();
  /** @type {Watch | null} */
  let next = null;
  try {
    next = new Watch(options);
  } finally {
    watchIsLatest = options.follow;
    if (options.follow) {
      watch?.dispose();
      watch = next;
    }
  }
  if (options.follow && !next.idle) next.follow();
  return { ...next.first, idle: next.idle, noted: takeNotedMessages(options) };
}

/** @param {boolean} restyled whether the browser has counted such a change */
function endScan(restyled) {
  if (!watch || !watchIsLatest) throw GONE;
  return watch.end(restyled || (window !== top && !isCountedWithPage()));
}

/** Whether the page is still as the last capture shows it. */
function isUnchanged() {
  return watch !== null && watch.later.length === 0 && !watch.stirred && !watch.changed();
}

/**
 * The boxes of parts of text nodes; null for a node that is no longer as the scan saw it.
 * @param {{id: number, start: number, end: number, length: number, box: Box}[]} parts
 */
function locateText(parts) {
  return parts.map(({ id, start, end, length, box }) => {
    const node = nodesById.get(id)?.deref();
    if (!(node instanceof Text) || node.length !== length || boxOf(rectOf(node)).join() !== box.join()) return null;
    // A transform such as upper-casing can change the length, and with it the offsets.
    if (node.parentElement && getComputedStyle(node.parentElement).textTransform !== "none") return null;
    ruler.setStart(node, start);
    ruler.setEnd(node, end);
    return [...ruler.getClientRects()].map(boxOf);
  });
}
