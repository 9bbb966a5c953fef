// Accessible names, and hints for controls that have none. A name never includes what was typed
// into a field, which may be a secret. Names from content are made in Java, from cleaned text.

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

/** @param {Element} el @param {CSSStyleDeclaration} style */
function isUnspoken(el, style) {
  return style.display === "none" || style.visibility !== "visible" || el.getAttribute("aria-hidden") === "true";
}

/** What an element says as the label of another. One that is hidden itself says all that it holds. @param {Element} label */
function spokenWords(label) {
  const hidden = !label.checkVisibility() || isUnspoken(label, getComputedStyle(label));
  /** @param {Node} node @returns {string} */
  const speak = (node) => {
    if (!(node instanceof Element)) return wordsOf(node);
    const style = getComputedStyle(node);
    if (!hidden && isUnspoken(node, style)) return "";
    if (node.matches("input,select,textarea,script,style") || isEditor(node))
      return node === label ? (node.getAttribute("aria-label") ?? "") : " ";
    const stated =
      (node.localName !== "slot" && node.getAttribute("aria-label")?.trim()) ||
      (node instanceof HTMLImageElement && node.alt);
    if (stated) return ` ${stated} `;
    const children =
      node instanceof HTMLSlotElement ? node.assignedNodes({ flatten: true }) : (rootOf(node) ?? node).childNodes;
    const words = [...children].map(speak).join("") || (node.getAttribute("title") ?? "");
    return style.display === "inline" && node.localName !== "br" ? words : ` ${words} `;
  };
  return speak(label);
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

/** The elements whose ids an attribute lists. @param {Element} el @param {string} attribute */
function referencedBy(el, attribute) {
  const ids = el.getAttribute(attribute)?.split(/\s+/) ?? [];
  return ids.flatMap((id) => /** @type {Document} */ (el.getRootNode()).getElementById(id) ?? []);
}

/**
 * The name that an author gave, as opposed to one from the content.
 * @param {Element} el @param {(label: Element) => string} read
 */
function labelOf(el, read = spokenWords) {
  const stated =
    el.hasAttributes() &&
    (referencedBy(el, "aria-labelledby").map(read).join(" ").trim() || el.getAttribute("aria-label")?.trim());
  if (stated) return stated;
  if (el instanceof HTMLImageElement || el instanceof HTMLAreaElement) return el.alt;
  const labels = "labels" in el ? labelsOf(el).map(read).join(" ").trim() : "";
  if (el instanceof HTMLInputElement && /^(submit|reset|button|image)$/.test(el.type)) {
    return (
      el.alt || el.value || labels || el.title || (el.type === "reset" ? "Reset" : el.type === "button" ? "" : "Submit")
    );
  }
  const caption =
    el instanceof SVGElement || /^(fieldset|table|figure)$/.test(el.localName)
      ? [...el.children].find((child) => child.matches("legend,caption,figcaption,title"))
      : null;
  return caption ? read(caption).trim() : labels;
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

const TOOLTIP_ATTRIBUTE = /^title$|tooltip$|^data-(.*-)?(title|tip|hint|label)$|^data-(.*tip.*-)?content$/;
const ICON_ATTRIBUTE = /^(data-)?icon(-name)?$|^data-(testid|action|colou?r)$/;
/** Short and plain, so that no piece of an address or a token passes for one. */
const PICTURE_NAME = /(?:^|[/#])([a-z][a-z_-]{1,30})(?:\.(?:svg|png|gif|webp))?(?:"\))?$/;
const ICON_VARIANT = /^(solid|regular|light|outlined?|filled|fw|xs|sm|md|lg|xl|\d.*|icons?|only|button|btn)$/;

/** A class such as "icon-trash", or "x-trash" beside "x". @param {Element} el @param {boolean} drawsIcon */
function iconClass(el, drawsIcon) {
  const classes = [...el.classList];
  return classes.findLast((name) => {
    const [prefix, ...rest] = name.split(/[-_]+/);
    const family =
      /icon/i.test(name) || (drawsIcon && classes.some((other) => other !== name && other.startsWith(prefix)));
    return (
      (family || el.localName === "i") && rest.length > 0 && !ICON_VARIANT.test(rest.join("-").replace(/^icon-/, ""))
    );
  });
}

/** What a control without words may be for: its tooltip, else what its icon is called. @param {Element} el */
function clueOf(el) {
  const parts = [el, ...[...(rootOf(el) ?? el).querySelectorAll("*")].slice(0, 6)];
  /** @param {Element} part @param {RegExp} names */
  const attribute = (part, names) =>
    [...part.attributes].find(
      ({ name, value }) => names.test(name) && /\p{L}/u.test(value) && !/^(true|false)$/.test(value),
    )?.value;
  /** @type {((part: Element) => string | false | undefined)[]} */
  const sources = [
    (part) => attribute(part, TOOLTIP_ATTRIBUTE),
    (part) => part.closest("g:has(> title)")?.querySelector(":scope > title")?.textContent ?? undefined,
    (part) => referencedBy(part, "aria-describedby").map(wordsOf).join(" ").trim(),
    (part) => attribute(part, ICON_ATTRIBUTE) ?? (part.localName.includes("icon") && attribute(part, /^name$/)),
    (part) => attribute(part, /^(src|(xlink:)?href)$/)?.match(part.localName === "a" ? /^$/ : PICTURE_NAME)?.[1],
    (part) => iconClass(part, part !== el || !el.firstElementChild),
    (part) => {
      const { backgroundImage, maskImage, content } = getComputedStyle(part);
      return [backgroundImage, maskImage, content].find((url) => url.startsWith("url("))?.match(PICTURE_NAME)?.[1];
    },
  ];
  for (const source of sources) {
    for (const part of parts) {
      const clue = source(part);
      // A button that copies a token may keep it in such an attribute.
      if (clue && !clue.split(/\s+/).some((word) => word.length > 7 && TOKEN_LIKE.test(word) && /\d/.test(word)))
        return clue;
    }
  }
  // A swatch has nothing but its colour.
  const swatch =
    el instanceof SVGElement ? el.getAttribute("fill") : /** @type {HTMLElement} */ (el).style?.backgroundColor;
  return swatch || (el.classList.length === 1 && /^[a-z][a-z_-]{2,24}$/.test(el.classList[0]) ? el.classList[0] : "");
}
