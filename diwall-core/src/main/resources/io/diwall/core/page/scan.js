// Walks the drawn tree and lists its text and its meaningful elements, parents first.
// No subtree is skipped for lying out of view: a descendant can be positioned anywhere.

/** Text this close to the viewport is included, so that a secret cut by the edge is recognised. */
const MARGIN = 160;

class Scanner {
  /** @param {ScanOptions} options */
  constructor(options) {
    this.options = options;
    /** @type {ScanNode[]} */
    this.nodes = [];
    /** The DOM node behind each entry. @type {Node[]} */
    this.sources = [];
    /** @type {ShadowRoot[]} */
    this.roots = [];
    /** Fields out of view, whose values may show elsewhere. @type {ScanNode[]} */
    this.unseen = [];
    this.viewport = viewportBox();
    this.newBlock = true;
    this.space = false;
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
    for (const el of document.querySelectorAll(MESSAGES)) {
      if (this.messages.size >= 20) break;
      if (!el.matches("html,body,tr,td,a,button,input,select,textarea,pre *") && isVisible(el)) this.messages.add(el);
    }
    for (const el of this.messages) if ((el.textContent?.length ?? 0) < 1000) this.pinned.add(el);
  }

  /** @returns {Scan} */
  run() {
    const { viewport } = this;
    const page = document.scrollingElement ?? document.documentElement;
    if (document.documentElement) {
      this.visit(document.documentElement, {
        parent: -1,
        clip: viewport,
        positionedClip: viewport,
        cursor: "auto",
        always: this.options.whole,
        transparent: false,
        inControl: false,
        mute: false,
        shadow: false,
        copiers: [],
      });
    }
    this.addValidationBubble();
    const width = page?.scrollWidth ?? innerWidth;
    const rightToLeft = page !== null && getComputedStyle(document.body ?? page).direction === "rtl";
    return {
      url: location.href,
      origin: self.origin,
      title: String(document.title),
      viewport: [innerWidth, innerHeight],
      scroll: [scrollX + (rightToLeft ? Math.max(0, width - innerWidth) : 0), scrollY],
      size: [Math.max(width, innerWidth), Math.max(page?.scrollHeight ?? 0, innerHeight)],
      controlsOutside: [this.controlsAbove, this.controlsBelow],
      nodes: this.nodes,
      unseen: this.unseen,
      undrawn: [...this.matches].flatMap(([el, selectors]) => undrawnTexts(el, selectors)),
      storage: changedStorage(),
      uncheckedHosts: uncheckedHosts.size > 0,
    };
  }

  /** @param {DOMRect} rect */
  distance(rect) {
    return Math.max(-rect.bottom, rect.top - this.viewport[3], -rect.right, rect.left - this.viewport[2]);
  }

  /** @param {Node} source @param {ScanNode} node */
  add(source, node) {
    this.sources.push(source);
    return this.nodes.push(node) - 1;
  }

  /** @param {Element} el @param {Surroundings} around */
  visit(el, around) {
    const tag = el.localName;
    const rect = el.getBoundingClientRect();
    const always = around.always || (this.pinned.size > 0 && this.pinned.has(el));
    const distance = this.distance(rect);
    if (distance >= 0 && (CLASSIC_TAGS.has(tag) || tag === "a") && rect.height > 0 && !isParked(rect.right)) {
      if (rect.bottom <= 0) this.controlsAbove++;
      else this.controlsBelow++;
    }
    if (always || distance <= MARGIN) {
      this.visitNear(el, tag, boxOf(rect), { ...around, always });
      return;
    }
    this.newBlock = true;
    if (tag === "input" || tag === "textarea") {
      this.addUnseen(el);
    } else if (el.firstElementChild || tag === "slot" || rootOf(el)) {
      this.visitChildren(el, tag, around, null);
    } else {
      notePossibleHost(el, tag);
      // Only a long text can overflow from here into view.
      const reach = (el.textContent?.length ?? 0) * 100;
      if (reach > distance) this.visitChildren(el, tag, around, null);
    }
  }

  /** @param {Element} el */
  addUnseen(el) {
    if (isTextField(el) && el.value.length >= 4 && (this.unseen.length < 300 || el.type === "password")) {
      this.unseen.push({ parent: -1, id: idOf(el), box: [0, 0, 0, 0], text: el.value, field: fieldFacts(el) });
    }
  }

  /** @param {Element} el @param {string} tag @param {Box} box @param {Surroundings} inner its own copy */
  visitNear(el, tag, box, inner) {
    const style = getComputedStyle(el);
    const { display, position } = style;
    if (display === "none" || (!hasArea(box) && display !== "contents" && !el.checkVisibility())) {
      this.addUnseen(el);
      if (el.firstElementChild) for (const field of el.querySelectorAll("input,textarea")) this.addUnseen(field);
      return;
    }
    const block = tag === "br" || !(display.startsWith("inline") || display === "contents");
    const apart = display.startsWith("inline-");
    this.newBlock ||= block;
    this.space ||= apart;
    if (position === "fixed") inner.clip = this.viewport;
    else if (position === "absolute") inner.clip = inner.positionedClip;
    inner.transparent ||= style.opacity === "0";
    inner.mute ||= el.getAttribute("aria-hidden") === "true";
    const copiers = copiersOf(style, box);
    if (copiers.length > 0) inner.copiers = [...inner.copiers, ...copiers];
    this.addElement(el, tag, style, box, inner);
    if (el instanceof HTMLCanvasElement) for (const node of canvasNodes(el, box)) this.add(el, node);
    inner.cursor = style.cursor;
    if (
      style.overflow !== "visible" &&
      tag !== "html" &&
      tag !== "body" &&
      display !== "inline" &&
      display !== "contents"
    ) {
      inner.clip = overlap(inner.clip, box);
    }
    if (position !== "static") inner.positionedClip = inner.clip;

    if (tag === "use") {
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
  }

  /** @param {Element} el @param {string} tag @param {CSSStyleDeclaration} style @param {Box} box @param {Surroundings} inner */
  addElement(el, tag, style, box, inner) {
    let role = roleOf(el, tag);
    let control = controlKind(el, tag, role, style, box, inner);
    const scrollable =
      !control && tag !== "html" && scrolls(el, style) && el !== document.scrollingElement && hasArea(box);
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
      !el.hasAttribute("aria-label")
    )
      return;

    const subject = control ? controlOf(el) : el;
    if (subject !== el) role = roleOf(subject, subject.localName);
    if (scrollable) control = FURTHER;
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
        style.visibility !== "visible" ||
        (inner.transparent && !control) ||
        (isParked(box[2]) && !message) ||
        undefined,
      shadow: inner.shadow || undefined,
      picture: picture ? overlap(box, inner.clip) : undefined,
      copies: copiesOf(box, inner.copiers),
    };
    describeContent(el, node);
    if (node.field || node.drawn) Object.assign(node, echoesOf(style, box, inner));
    if (frame) node.placement = placementOf(/** @type {HTMLElement} */ (el));
    if (control) {
      node.states = statesOf(subject);
      if (scrollable) node.states.push("scrolls");
      if (!node.off && this.options.hitTest) node.point = reachablePoint(el, inner.clip) ?? undefined;
      inner.inControl ||= !scrollable && !el.querySelector(CONTROLS);
    }
    inner.parent = this.add(el, node);
    if (el instanceof HTMLSelectElement && isDroppedDown(el)) this.addOpenList(el, box, style, inner.parent);
  }

  /** @param {Element} el @param {string} tag @param {Surroundings} around @param {CSSStyleDeclaration | null} style */
  visitChildren(el, tag, around, style) {
    const root = rootOf(el);
    if (root) {
      this.roots.push(root);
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
    } else {
      for (let child = (root ?? el).firstChild; child; child = child.nextSibling)
        this.visitChild(child, el, around, style);
    }
  }

  /** @param {Node} child @param {Element} el @param {Surroundings} around @param {CSSStyleDeclaration | null} style */
  visitChild(child, el, around, style) {
    const type = child.nodeType;
    if (type === Node.ELEMENT_NODE) {
      this.visit(/** @type {Element} */ (child), around);
    } else if (type === Node.TEXT_NODE || type === Node.CDATA_SECTION_NODE) {
      const { data } = /** @type {Text} */ (child);
      if (data.trim() === "") {
        this.space = true;
        this.newBlock ||= data.includes("\n") && style?.whiteSpaceCollapse === "preserve";
        return;
      }
      const rect = rectOf(child);
      if (rect.width + rect.height > 0 && (around.always || this.distance(rect) <= MARGIN)) {
        this.addText(child, el, data, boxOf(rect), style ?? getComputedStyle(el), around);
      }
    }
  }

  /** @param {Element} el @param {string} pseudo @param {Box} box @param {CSSStyleDeclaration} style @param {Surroundings} around */
  addGenerated(el, pseudo, box, style, around) {
    const node = this.addText(el, el, generatedText(el, "::" + pseudo), box, style, around);
    if (node) {
      node.pseudo = pseudo;
      node.off = !hasArea(overlap([box[0], box[1], box[2] + 1, box[3] + 1], around.clip)) || undefined;
    }
  }

  /** @param {Node} source @param {Element} el @param {string} text @param {Box} box @param {CSSStyleDeclaration} style @param {Surroundings} around */
  addText(source, el, text, box, style, around) {
    if (text.trim() === "") return null;
    /** @type {ScanNode} */
    const node = {
      parent: around.parent,
      id: idOf(source),
      owner: idOf(el),
      box,
      text,
      newBlock: this.newBlock || undefined,
      space: this.space || undefined,
      preformatted: (text.includes("\n") && style.whiteSpaceCollapse !== "collapse") || undefined,
      off: !hasArea(overlap(box, around.clip)) || undefined,
      invisible: around.transparent || style.visibility !== "visible" || undefined,
      mute: around.mute || undefined,
      ...echoesOf(style, box, around),
      captions: source === el ? undefined : captionsOf(source, el, text),
    };
    if (!node.invisible) this.newBlock = this.space = false;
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
    const field = /** @type {HTMLInputElement | null} */ (focused());
    if (!field?.validationMessage || (!field.matches(":user-invalid") && !field.validity.customError)) return;
    const [left, top, right, bottom] = boxOf(field.getBoundingClientRect());
    const text = `${field.validationMessage} ${field.title}`;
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
