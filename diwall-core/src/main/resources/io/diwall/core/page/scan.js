// Walks the drawn tree and lists its text and its meaningful elements, parents first.
// No subtree is skipped for lying out of view, since a descendant can be positioned anywhere: see stretches.js.

/** What the browser may be saying in a bubble beside a field. @param {Element | null} el */
function complaintOf(el) {
  const field = /** @type {HTMLInputElement | null} */ (el);
  return field?.validationMessage && (field.matches(":user-invalid") || field.validity.customError)
    ? `${field.validationMessage} ${field.title}`
    : "";
}

class Scanner {
  /** @param {ScanOptions} options @param {Element | null} only the one element to list, under those around it */
  constructor(options, only = null) {
    this.options = options;
    this.only = only;
    this.reach = new Reach(only ? { ...options, words: "" } : options);
    /** How many pinned elements the walk is inside. */
    this.inPinned = 0;
    /** @type {Set<Node> | null} */
    this.wayDown = only && new Set();
    for (let el = only; el; el = drawnParent(el)) this.wayDown?.add(el);
    /** @type {ScanNode[]} */
    this.nodes = [];
    /** The DOM node behind each entry. @type {Node[]} */
    this.sources = [];
    /** Where the walk found them, for a scan that is followed. @type {Map<Node, DOMRect> | undefined} */
    this.rects = options.follow ? new Map() : undefined;
    /** @type {ScanNode[]} */
    this.undrawn = [];
    /** @type {ShadowRoot[]} */
    this.roots = [];
    /** The ways by which unlisted content can come into view: panes that scroll, and what is not displayed. */
    this.latent = { panes: /** @type {Element[]} */ ([]), undisplayed: /** @type {Element[]} */ ([]) };
    /** Fields out of view, whose values may show elsewhere. @type {ScanNode[]} */
    this.unseen = [];
    /** The controls in view, each with its clip. @type {[Element, ScanNode, Box][]} */
    this.targets = [];
    /** What hits.js tells a change of the layout by. @type {unknown[] | null} */
    this.layout = options.hitTest && hasManyFrames() ? [] : null;
    this.viewport = viewportBox();
    this.cutShort = false;
    this.listing = "";
    this.newBlock = true;
    this.space = false;
    /** The exact white space since the last text, and whether its line has anything on it. */
    this.gap = "";
    this.lineOpen = false;
    /** The fields out of sight, by what is drawn in their place. @type {Map<Element, Element>} */
    this.relays = new Map();
    /** @type {Set<Element>} */
    this.relayFields = new Set();
    if (!only) this.findRelays(document);
    this.controlsAbove = 0;
    this.controlsBelow = 0;
    /** @type {Map<Element, number[]>} */
    this.matches = new Map();
    const roots = options.selectors.length > 0 ? allRoots() : [];
    options.selectors.forEach((selector, index) => {
      for (const el of select(selector, roots)) this.matches.set(el, [...(this.matches.get(el) ?? []), index]);
    });
    /** Elements that are listed with all their content wherever they lie. @type {Set<Element>} */
    this.pinned = new Set([
      ...this.matches.keys(),
      ...options.pinned.flatMap((id) => {
        const node = nodesById.get(id % PARTS)?.deref();
        return (node instanceof Element ? node : node && drawnParent(node)) ?? [];
      }),
    ]);
    /** @type {Set<Element>} */
    this.messages = new Set();
    for (const el of only ? [only] : queryDocument(MESSAGES)) {
      if (this.messages.size >= 20) break;
      if (isMessage(el)) this.messages.add(el);
    }
    for (const el of this.messages) if ((el.textContent?.length ?? 0) < 1000) this.pinned.add(el);
    // A modal dialog in a shadow root is found by the focus that it has taken.
    this.dialogOpen =
      options.hitTest &&
      ([...queryDocument(DIALOGS)].some(isVisible) || closest(focused(), (el) => el.matches(DIALOGS)) !== null);
    // A search draws nothing, and names the places that it needs. Right after a capture, it can go by that one's.
    const asBefore = this.reach.search && !options.follow && watchIsLatest && isUnchanged();
    this.survey = new Survey([...this.pinned, ...this.reach.mentions], asBefore);
  }

  /** @param {Document | ShadowRoot} root */
  findRelays(root) {
    for (const field of root === document ? queryDocument(RELAYS) : root.querySelectorAll(RELAYS)) {
      const surface = surfaceOf(field);
      if (surface && !this.relays.has(surface)) {
        this.relays.set(surface, field);
        this.relayFields.add(field);
      }
    }
  }

  /** @returns {Scan} */
  run() {
    this.walk();
    if (this.options.follow) this.listing = this.list();
    if (this.layout) noteLayout(this.layout, this.roots);
    recallingTops(() => this.findPoints());
    return { ...this.result(), storage: changedStorage(this.options.share * MAX_CHARACTERS) };
  }

  walk() {
    try {
      this.reach.take({ title: String(document.title), href: self === top ? "" : location.href });
      this.visitDocument();
      if (!this.only) this.addValidationBubble();
      for (const [el, selectors] of this.matches)
        for (const node of undrawnTexts(el, selectors)) this.undrawn.push(this.reach.take(node));
    } catch (error) {
      if (error !== FULL) throw error;
      this.cutShort = true;
      // What was listed may repeat a secret that only the rest would have shown to be one.
      this.nodes.length = this.sources.length = 0;
    }
  }

  /** What the walk has found, less what depends on hit tests or on the stretches that it passed over. */
  list() {
    const nodes = this.nodes.map((node) => ({ ...node, behind: undefined, space: undefined, gap: undefined }));
    return JSON.stringify([nodes, this.cutShort]);
  }

  visitDocument() {
    const { viewport } = this;
    if (document.documentElement) {
      this.visit(document.documentElement, {
        parent: -1,
        clip: viewport,
        positionedClip: viewport,
        cursor: "auto",
        always: this.reach.whole,
        transparent: false,
        inControl: false,
        mute: false,
        shadow: false,
        copiers: [],
        inEditor: false,
        onSurface: false,
        served: 0,
        controlArea: Infinity,
      });
    }
  }

  /** @returns {Scan} */
  result() {
    const page = document.scrollingElement ?? document.documentElement;
    const width = page?.scrollWidth ?? innerWidth;
    const rightToLeft = page !== null && getComputedStyle(document.body ?? page).direction === "rtl";
    return {
      url: this.cutShort && self !== top ? "about:blank" : location.href,
      origin: self.origin,
      title: this.cutShort ? "" : String(document.title),
      viewport: [innerWidth, innerHeight],
      scroll: [scrollX + (rightToLeft ? Math.max(0, width - innerWidth) : 0), scrollY],
      size: [Math.max(width, innerWidth), Math.max(page?.scrollHeight ?? 0, innerHeight)],
      controlsOutside: [this.controlsAbove, this.controlsBelow],
      nodes: this.nodes,
      gaps: this.cutShort ? "ANYTHING" : this.reach.gaps,
      cutShort: this.cutShort,
      unseen: this.unseen,
      undrawn: this.undrawn,
      uncheckedHosts: uncheckedHosts.size > 0,
      selectors: this.options.selectors,
      pinned: this.options.pinned,
    };
  }

  /** @param {DOMRect} rect */
  distance(rect) {
    return Math.max(-rect.bottom, rect.top - this.viewport[3], -rect.right, rect.left - this.viewport[2]);
  }

  /** From the area that must be judged: the viewport, or all that a capture shows. @param {DOMRect} rect */
  distanceFromJudged(rect) {
    const distance = this.distance(rect);
    return this.reach.captured ? Math.min(distance, rect.top + scrollY - CAPTURE_HEIGHT) : distance;
  }

  /** @param {Node} source @param {ScanNode} node */
  add(source, node) {
    this.reach.take(node);
    if (this.dialogOpen && !node.off && !node.invisible) node.behind = liesBehindDialog(source, node.box) || undefined;
    this.survey.breaks++;
    this.sources.push(source);
    return this.nodes.push(node) - 1;
  }

  /** @param {boolean} evenIfEmpty */
  endLine(evenIfEmpty) {
    if (this.lineOpen || evenIfEmpty) this.gap += "\n";
    this.lineOpen = false;
  }

  /** @param {Element} el @param {Surroundings} around */
  visit(el, around) {
    const tag = el.localName;
    const rect = el.getBoundingClientRect();
    const pinned = this.pinned.size > 0 && this.pinned.has(el);
    const distance = this.distanceFromJudged(rect);
    const control = CLASSIC_TAGS.has(tag) || tag === "a";
    if (control && this.distance(rect) >= 0 && rect.height > 0 && !isParked(rect.right)) {
      if (rect.bottom <= 0) this.controlsAbove++;
      else this.controlsBelow++;
      this.survey.controls++;
    }
    const always = around.always || pinned;
    const listed = this.nodes.length;
    if (
      distance <= MARGIN ||
      (always && this.reach.hasRoom(listed, pinned || this.inPinned > 0)) ||
      this.reach.isNearMention(rect, listed)
    ) {
      this.inPinned += Number(pinned);
      if (tag !== "area") this.rects?.set(el, rect);
      this.visitNear(el, tag, boxOf(rect), { ...around, always });
      this.inPinned -= Number(pinned);
      return;
    }
    this.visitFar(el, tag, distance, around.always ? { ...around, always: false } : around);
  }

  /** @param {Element} el @param {string} tag @param {number} distance @param {Surroundings} around */
  visitFar(el, tag, distance, around) {
    const { survey } = this;
    const witnesses = survey.witnesses;
    survey.measured++;
    this.newBlock = true;
    if (tag === "input" || tag === "textarea") {
      this.addUnseen(el);
    } else if (el.firstElementChild || tag === "slot" || rootOf(el)) {
      this.visitChildren(el, tag, around, null);
    } else {
      notePossibleHost(el, tag);
      const text = el.textContent ?? "";
      if (el instanceof HTMLElement && text.trim() !== "") survey.witnesses++;
      // Only a long text can overflow from here into view.
      if (text.length * 100 > distance) this.visitChildren(el, tag, around, null);
    }
    if (survey.witnesses === witnesses || OPAQUE_TAGS.has(tag)) {
      survey.textless.push(el);
      survey.witnesses++;
    }
  }

  /** @param {Element} el */
  addUnseen(el) {
    if (!isTextField(el)) return;
    this.survey.fields.push(el);
    const { length } = el.value;
    if (length >= 4 && length < 50_000 && (this.unseen.length < 300 || el.type === "password")) {
      /** @type {ScanNode} */
      const node = { parent: -1, id: idOf(el), box: [0, 0, 0, 0], text: el.value, field: fieldFacts(el) };
      this.unseen.push(this.reach.take(node));
    }
  }

  /** @param {Element} el @param {string} tag @param {Box} box @param {Surroundings} inner its own copy */
  visitNear(el, tag, box, inner) {
    const style = getComputedStyle(el);
    const { display, position } = style;
    if (display === "none" || (!hasArea(box) && display !== "contents" && !el.checkVisibility())) {
      this.addUnseen(el);
      if (el.firstElementChild) for (const field of el.querySelectorAll("input,textarea")) this.addUnseen(field);
      this.survey.undrawn.push(el);
      this.latent.undisplayed.push(el);
      return;
    }
    this.survey.breaks++;
    // Each reading of a computed style works it out again.
    const look = { cursor: style.cursor, overflow: style.overflow, visibility: style.visibility };
    this.layout?.push(el, ...box, look.visibility, style.pointerEvents, style.zIndex);
    if (look.overflow !== "visible") this.latent.panes.push(el);
    const block = tag === "br" || !(display.startsWith("inline") || display === "contents");
    const apart = display.startsWith("inline-");
    this.newBlock ||= block;
    this.space ||= apart;
    if (block) this.endLine(tag === "br");
    if (position === "fixed") inner.clip = this.viewport;
    else if (position === "absolute") inner.clip = inner.positionedClip;
    inner.transparent ||= style.opacity === "0";
    inner.mute ||= el.getAttribute("aria-hidden") === "true";
    const copiers = copiersOf(style, box);
    if (copiers.length > 0) inner.copiers = [...inner.copiers, ...copiers];
    this.addElement(el, tag, style, look, box, inner);
    if (el instanceof HTMLCanvasElement) for (const node of canvasNodes(el, box)) this.add(el, node);
    inner.served = takesMouse(el) ? LISTENER_REACH : inner.served - 1;
    inner.cursor = look.cursor;
    if (
      look.overflow !== "visible" &&
      tag !== "html" &&
      tag !== "body" &&
      display !== "inline" &&
      display !== "contents"
    ) {
      inner.clip = overlap(inner.clip, box);
    }
    if (position !== "static") inner.positionedClip = inner.clip;

    if (wholeText?.el === el && inner.always && !this.options.follow) {
      this.gap = "";
      this.addText(el, el, wholeText.text, box, style, { ...inner, onSurface: true });
    } else if (tag === "img" && el.hasAttribute("usemap")) {
      this.addAreas(el, style, inner);
    } else if (tag === "use") {
      const copied = document.getElementById(/** @type {SVGUseElement} */ (el).href.baseVal.slice(1));
      this.addText(el, el, copied?.textContent ?? "", box, style, inner);
    } else if (!/^(input|select|textarea|img|iframe|frame|br)$/.test(tag)) {
      if (display === "list-item") this.addGenerated(el, "marker", box, style, inner);
      this.addGenerated(el, "before", box, style, inner);
      if (style.contentVisibility !== "hidden") this.visitChildren(el, tag, inner, style);
      this.addGenerated(el, "after", box, style, inner);
    }
    this.newBlock ||= block;
    this.space ||= apart;
    if (block) this.endLine(false);
  }

  /** @param {Element} image @param {CSSStyleDeclaration} style @param {Surroundings} around */
  addAreas(image, style, around) {
    for (const area of /** @type {Document} */ (image.getRootNode()).querySelectorAll("area")) {
      if (imageOf(area) === image)
        this.addElement(area, "area", style, style, boxOf(rectOf(area)), { ...around, controlArea: Infinity });
    }
  }

  /** @param {Element} el @param {string} tag @param {CSSStyleDeclaration} style @param {Look} look @param {Box} box @param {Surroundings} inner */
  addElement(el, tag, style, look, box, inner) {
    let role = roleOf(el, tag);
    let control = tag === "area" ? 0 : controlKind(el, tag, role, look, box, inner);
    const counted = control;
    const relay = this.relays.get(el);
    const pane =
      !control && look.overflow !== "visible" && tag !== "html" && el !== document.scrollingElement && hasArea(box);
    if (pane && scrolls(el, style)) control = FURTHER;
    else if (pane && !inner.inEditor && movesOtherwise(el, style)) control = ADDED;
    const scrollable = control !== counted && !relay;
    if (!control && (relay || isUsable(el, tag, role, look, box, inner))) control = ADDED;
    const frame = FRAME_TAGS.has(tag);
    const message = this.messages.has(el) || (inner.shadow && el.matches(MESSAGES));
    const picture = isPicture(el, tag, style, box);
    if (
      !role &&
      !picture &&
      !control &&
      !scrollable &&
      !frame &&
      !message &&
      !this.pinned.has(el) &&
      !el.hasAttribute("aria-label") &&
      !el.hasAttribute("aria-labelledby") &&
      !el.hasAttribute("aria-current")
    )
      return;

    const subject = relay ?? (counted ? controlOf(el) : el);
    if (subject !== el) role = roleOf(subject, subject.localName);
    if (control && (PHRASE_ROLES.has(role) || role === "generic")) role = "";
    /** @type {ScanNode} */
    const node = {
      parent: inner.parent,
      id: idOf(el),
      box,
      // A page can invent tag names, and these are printed as Diwall's own words.
      tag: tag.includes("-") || el instanceof HTMLUnknownElement || !(el instanceof HTMLElement) ? "element" : tag,
      role: role || (scrollable ? "scrollable" : control ? "clickable" : frame ? "iframe" : "generic"),
      statedRole: el.hasAttribute("role") || undefined,
      label: labelOf(subject) || undefined,
      title: el.getAttribute("title") ?? undefined,
      control: control || undefined,
      message: message || undefined,
      selectors: this.matches.get(el),
      newBlock: this.newBlock || undefined,
      off: !hasArea(overlap(box, inner.clip)) || undefined,
      invisible:
        look.visibility !== "visible" ||
        (inner.transparent && (!control || control === CLASSIC)) ||
        (isParked(box[2]) && !message) ||
        this.relayFields.has(el) ||
        undefined,
      mute: inner.mute || undefined,
      shadow: (inner.shadow && el.getRootNode() !== document) || undefined,
      picture: picture ? overlap(box, inner.clip) : undefined,
      copies: copiesOf(box, inner.copiers),
      surface: relay ? true : undefined,
    };
    const states = control ? statesOf(subject) : el.hasAttributes() ? standingOf(el) : [];
    if (states.length > 0) node.states = states;
    describeContent(el, node);
    if (node.field || node.drawn) Object.assign(node, echoesOf(style, box, inner));
    if (frame) node.placement = placementOf(/** @type {HTMLElement} */ (el));
    if (control) this.addControl(el, node, scrollable, inner);
    if (counted) inner.inControl ||= !el.querySelector(CONTROLS);
    if (relay ? relay.localName !== "input" : node.field && role === "textbox" && el.firstChild) {
      inner.inEditor = true;
      inner.onSurface = relay !== undefined;
      inner.controlArea = 0;
      this.gap = "";
    }
    inner.parent = this.add(el, node);
    if (el instanceof HTMLSelectElement && isDroppedDown(el)) this.addOpenList(el, box, style, inner.parent);
  }

  /** @param {Element} el @param {ScanNode} node @param {boolean} scrollable @param {Surroundings} inner */
  addControl(el, node, scrollable, inner) {
    const { box, role = "" } = node;
    const relay = this.relays.get(el);
    const dropZone = !node.field && !relay && isDropZone(el, role, box);
    const use =
      relay && isTerminal(relay)
        ? "terminal"
        : dropZone
          ? "drop zone"
          : scrollable
            ? "scrolls"
            : node.tag === "canvas"
              ? "canvas"
              : "";
    if (role === "clickable" && repeatsAToggle(el)) node.twin = true;
    if (use) node.states = [...(node.states ?? []), use];
    if (!node.label && !node.title && !node.field && !scrollable && !/[\p{L}\p{N}]/u.test(el.textContent ?? ""))
      node.clue = clueOf(el) || undefined;
    if (!scrollable && !dropZone && !listensTo(el, EVERYTHING))
      inner.controlArea = /^(button|link)$/.test(role) || relay ? 0 : (box[2] - box[0]) * (box[3] - box[1]);
    if (!node.off && this.options.hitTest && !this.relayFields.has(el)) this.targets.push([el, node, inner.clip]);
  }

  /** Finds where each control in view can be clicked. */
  findPoints() {
    for (const [el, node, clip] of this.targets) {
      node.point = reachablePoint(el, clip) ?? undefined;
      if (node.point) continue;
      const thin = el instanceof SVGElement || el instanceof HTMLAreaElement;
      node.point = reachablePoint(el, clip, reaches, thin ? MANY_PLACES : FEW_PLACES) ?? undefined;
      if (!node.point && isStyledAsDisabled(el) && !node.states?.includes("disabled"))
        node.states = [...(node.states ?? []), "disabled"];
      // Stored numbers do not count what is only reached this way, but for the main page's classic kinds.
      if (node.point && (node.control === FURTHER || window !== top)) node.control = ADDED;
    }
  }

  /** @param {Element} el @param {string} tag @param {Surroundings} around @param {CSSStyleDeclaration | null} style */
  visitChildren(el, tag, around, style) {
    const root = rootOf(el);
    if (root || tag === "slot") this.survey.breaks++;
    if (root) {
      this.roots.push(root);
      this.findRelays(root);
      around = { ...around, shadow: true };
    } else {
      notePossibleHost(el, tag);
    }
    const slotted = tag === "slot" && el instanceof HTMLSlotElement ? el.assignedNodes() : null;
    if (slotted?.length) {
      for (const child of slotted) this.visitChild(child, el, around, style);
    } else if (tag === "details" && isFolded(el)) {
      const summary = el.querySelector(":scope > summary");
      if (summary) this.visit(summary, around);
      for (const field of el.querySelectorAll("input,textarea")) this.addUnseen(field);
    } else if (around.onSurface && el.querySelector(":scope > div[style*='top:'] + div[style*='top:']")) {
      // An editor reuses its lines as it scrolls, in any order.
      const lines = [...el.children].sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top);
      for (const line of lines) this.visit(line, around);
    } else if (around.always || this.only) {
      for (let child = (root ?? el).firstChild; child; child = child.nextSibling)
        this.visitChild(child, el, around, style);
    } else {
      this.visitByStretches(root ?? el, el, around, style);
    }
  }

  /** @param {Node} parent @param {Element} el @param {Surroundings} around @param {CSSStyleDeclaration | null} style */
  visitByStretches(parent, el, around, style) {
    const { survey } = this;
    /** @type {StretchStart | null} */
    let start = null;
    // What is left over between long stretches makes a short one.
    let long = false;
    for (let child = parent.firstChild; child; child = child.nextSibling) {
      const last = this.pass(child);
      if (last) {
        if (start) survey.keep(start, /** @type {Node} */ (child.previousSibling));
        survey.breaks++;
        [child, start, long] = [/** @type {ChildNode} */ (last), null, true];
        continue;
      }
      start ??= survey.start(child);
      this.visitChild(child, el, around, style);
      if (survey.breaks !== start.breaks) {
        start = null;
      } else if (survey.measured - start.measured >= STRETCH_SIZE || (long && !child.nextSibling)) {
        survey.keep(start, child);
        [start, long] = [null, true];
      }
    }
  }

  /** Passes over the stretch that starts here, if it can be. @param {Node} first @returns {Node | undefined} its last node */
  pass(first) {
    const stretch = this.survey.passable(first, this.isFar);
    if (!stretch) return undefined;
    const { controls, fields, last } = stretch;
    if (stretch.extent.bottom <= 0) this.controlsAbove += controls;
    else this.controlsBelow += controls;
    // They are in a stretch already, and must not enter the one that ends before it.
    const known = this.survey.fields.length;
    for (const field of fields) this.addUnseen(field);
    this.survey.fields.length = known;
    for (const el of stretch.undrawn) this.latent.undisplayed.push(el);
    this.newBlock = true;
    return last;
  }

  /** @param {DOMRect} rect */
  isFar = (rect) => this.distanceFromJudged(rect) > MARGIN && !this.reach.isNearMention(rect, this.nodes.length);

  /** @param {Node} child @param {Element} el @param {Surroundings} around @param {CSSStyleDeclaration | null} style */
  visitChild(child, el, around, style) {
    if (this.wayDown?.has(el) && el !== this.only && !this.wayDown.has(child)) return;
    const type = child.nodeType;
    if (type === Node.ELEMENT_NODE) {
      this.visit(/** @type {Element} */ (child), around);
    } else if (type === Node.TEXT_NODE || type === Node.CDATA_SECTION_NODE) {
      const { data } = /** @type {Text} */ (child);
      if (data.trim() === "") {
        const kept = data !== "" && style?.whiteSpaceCollapse.match(/^(preserve|break-spaces)$/);
        this.space = true;
        this.newBlock ||= Boolean(kept) && data.includes("\n");
        if (kept || (around.inEditor && data.includes("\u00a0"))) {
          this.gap += data;
          this.lineOpen = !data.endsWith("\n");
        } else if (this.lineOpen && !this.gap && data && child.nextSibling) {
          this.gap = " ";
        }
        return;
      }
      const rect = rectOf(child);
      if (rect.width * rect.height > 0) this.survey.witnesses++;
      if (rect.width + rect.height > 0 && (around.always || !this.isFar(rect))) {
        this.rects?.set(child, rect);
        this.addText(child, el, data, boxOf(rect), style ?? getComputedStyle(el), around);
      }
    }
  }

  /** @param {Element} el @param {string} pseudo @param {Box} box @param {CSSStyleDeclaration} style @param {Surroundings} around */
  addGenerated(el, pseudo, box, style, around) {
    const text = generatedText(el, "::" + pseudo);
    if (!text) return;
    const { visibility, opacity } = getComputedStyle(el, "::" + pseudo);
    const unseen = visibility !== "visible" || opacity === "0";
    const node = this.addText(el, el, text, box, style, unseen ? { ...around, transparent: true } : around);
    if (node) {
      node.pseudo = pseudo;
      node.label = generatedText(el, "::" + pseudo, true) || undefined;
      node.off = !hasArea(overlap([box[0], box[1], box[2] + 1, box[3] + 1], around.clip)) || undefined;
    }
  }

  /** @param {Node} source @param {Element} el @param {string} text @param {Box} box @param {CSSStyleDeclaration} style @param {Surroundings} around */
  addText(source, el, text, box, style, around) {
    if (text.trim() === "") return null;
    const collapse = style.whiteSpaceCollapse;
    const preformatted =
      around.onSurface || (collapse !== "collapse" && (collapse !== "preserve-breaks" || text.includes("\n")));
    /** @type {ScanNode} */
    const node = {
      parent: around.parent,
      id: idOf(source),
      owner: idOf(el),
      box,
      text,
      newBlock: this.newBlock || undefined,
      space: this.space || undefined,
      preformatted: preformatted || undefined,
      gap: ((preformatted || around.inEditor) && this.gap) || undefined,
      struck: style.getPropertyValue("-webkit-text-decorations-in-effect").includes("line-through") || undefined,
      off: !hasArea(overlap(box, around.clip)) || undefined,
      invisible: around.transparent || style.visibility !== "visible" || undefined,
      mute: around.mute || undefined,
      ...echoesOf(style, box, around),
      captions: source === el ? undefined : captionsOf(source, el, text),
    };
    if (!node.invisible) {
      this.newBlock = this.space = false;
      this.gap = "";
      this.lineOpen = !(preformatted && text.endsWith("\n"));
    }
    this.add(source, node);
    return node;
  }

  /**
   * The browser draws an open list above or below its field, as wide as the longest option.
   * @param {HTMLSelectElement} el @param {Box} box @param {CSSStyleDeclaration} style @param {number} parent
   */
  addOpenList(el, box, style, parent) {
    const labels = [...el.options, ...el.querySelectorAll("optgroup")].map((item) => item.label);
    const text = labels.join("\n");
    const width = 60 + parseFloat(style.fontSize) * labels.reduce((most, label) => Math.max(most, label.length), 0);
    const height = Math.min(4000, 40 + 2.5 * parseFloat(style.fontSize) * labels.length);
    // A list that the page styles itself can stand anywhere.
    const drawn =
      style.appearance === "base-select"
        ? this.viewport
        : boxOf(
            new DOMRect(box[0] - width, box[1] - height, box[2] - box[0] + 2 * width, box[3] - box[1] + 2 * height),
          );
    this.add(el, {
      parent,
      id: idOf(el),
      box: drawn,
      text,
      owner: idOf(el),
      invisible: true,
      newBlock: true,
      bubble: true,
    });
  }

  /** The browser draws its complaint about a field next to it, and may quote the value. */
  addValidationBubble() {
    const field = focused();
    const text = complaintOf(field);
    if (!field || !text) return;
    const [left, top, right, bottom] = boxOf(field.getBoundingClientRect());
    // It hangs below the field, or stands above it where there is no room, half the viewport wide at most.
    const width = Math.min(innerWidth / 2, 16 * text.length) + 100;
    const height = 70 + 24 * Math.ceil((32 * text.length) / innerWidth + text.split("\n").length);
    this.add(field, {
      parent: -1,
      id: idOf(field),
      box: [left - width, bottom + height > innerHeight ? top - height : bottom, right + width, bottom + height],
      text,
      owner: idOf(field),
      invisible: true,
      newBlock: true,
      bubble: true,
    });
  }
}
