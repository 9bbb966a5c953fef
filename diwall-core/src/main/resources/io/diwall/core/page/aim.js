// Finds the point at which a click goes to an element, and to no other control.

const NESTED_CONTROLS = `${CONTROLS},label,[role=checkbox],[role=radio],[role=switch],[role=tab],[role=option],[role^=menuitem],[role=treeitem]`;

/** What a person clicks to use an element. @param {Element} el */
function faceOf(el) {
  return surfaceOf(el) ?? (isOutOfSight(el) ? labelsOf(el).find(isVisible) : null) ?? el;
}

/** How much of what lies under it a layer may hide. A veil that says "busy" hides more. */
const MAX_TINT = 0.35;
const MAX_PLAIN_ROW_HEIGHT = 100;

/** How strongly something covers what is under it, from 0 to 1. @param {CSSStyleDeclaration} style */
function tintOf({ backgroundColor, backgroundImage, backdropFilter, opacity }) {
  const colours = `${backgroundColor} ${backgroundImage}`.match(/(rgba?|color|oklch|oklab)\([^)]*\)|url\(/g) ?? [];
  const alphas = colours.map((colour) => Number(/(?:^rgba.*,|\/) ([\d.e-]+)\)$/.exec(colour)?.[1] ?? 1));
  return Number(opacity) * Math.max(Number(backdropFilter !== "none"), ...alphas);
}

/** @param {Element} layer */
function showsItTakesClicks(layer) {
  return closest(layer, takesMouse) !== null || getComputedStyle(layer).cursor === "pointer";
}

/** The styles of a layer that a style sheet draws, with no words and no element. @param {Element} row */
function generatedLayersOf(row) {
  const styles = ["::before", "::after"]
    .map((pseudo) => getComputedStyle(row, pseudo))
    .filter((style) => style.position === "absolute" && style.content !== "none" && style.pointerEvents !== "none");
  return styles.every((style) => /^" ?"$/.test(style.content)) ? styles : [];
}

/** The styles of an element that holds nothing, and of its part on top. @param {Element} layer @param {Element} top */
function emptyLayerOf(layer, top) {
  const holds =
    layer.textContent?.trim() ||
    layer.matches(`${NESTED_CONTROLS},iframe,dialog,[role]`) ||
    layer.querySelector(NESTED_CONTROLS);
  return holds ? [] : [getComputedStyle(layer), getComputedStyle(top)];
}

/**
 * The empty, see-through layer at a point that belongs to the row or card of a control, as a ripple does.
 * A click there is the row's, so the control must be the one that the row stands for.
 * @param {Element | null} top @param {Element} el
 */
function ownLayerOver(top, el) {
  const row = closest(top, (outer) => encloses(outer, el));
  if (!top || !row || row === el || row.matches("body,html")) return null;
  let layer = row;
  for (let part = /** @type {Element | null} */ (top); part && part !== row; part = drawnParent(part)) {
    const style = getComputedStyle(part);
    if (style.position === "fixed" || part.matches(`${DIALOGS},[aria-busy=true]`)) return null;
    if (style.position === "absolute") layer = part;
  }
  // What takes no clicks is not reached through a layer either.
  if (getComputedStyle(el).pointerEvents === "none" && top === row) return null;
  const styles = top === row ? generatedLayersOf(row) : layer === row ? [] : emptyLayerOf(layer, top);
  const blocks = (/** @type {CSSStyleDeclaration} */ style) =>
    tintOf(style) > MAX_TINT || /wait|progress|not-allowed/.test(style.cursor);
  if (styles[0]?.position !== "absolute" || styles.some(blocks) || layer.matches("[aria-busy=true]")) return null;
  // A listener on the whole document may serve a row that shows no sign of one.
  if (!showsItTakesClicks(top) && row.clientHeight > MAX_PLAIN_ROW_HEIGHT) return null;
  const others = [...row.querySelectorAll(NESTED_CONTROLS)].filter((other) => controlOf(other) !== controlOf(el));
  return others.every((other) => controlOf(el).matches(TOGGLES) && !controlOf(other).matches(TOGGLES)) ? layer : null;
}

/** Whether an open dialog or its backdrop lies over the middle of a node. @param {Node} node @param {Box} box */
function liesBehindDialog(node, box) {
  const el = node instanceof Element ? node : drawnParent(node);
  const [left, top, right, bottom] = overlap(box, viewportBox());
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const first = topAt(x, y);
  if (!el || !first || el.closest("[role=tooltip]")) return false;
  // A toast may lie over the backdrop.
  for (const over of [first, ...document.elementsFromPoint(x, y)]) {
    if (encloses(over, el) || encloses(el, over)) break;
    const dialog = closest(over, (outer) => outer.matches(DIALOGS));
    if (dialog) return !encloses(dialog, el);
    const { width, height } = over.getBoundingClientRect();
    const floats = closest(over, (outer) => getComputedStyle(outer).position === "fixed");
    if (floats && !encloses(floats, el) && width * height > 0.8 * innerWidth * innerHeight) return true;
  }
  return false;
}

/** A drawn tick or placeholder, in a small box that passes clicks on to its one input. @param {Element} top @param {Element} el */
function decorates(top, el) {
  const box = el instanceof HTMLInputElement ? closest(top, takesMouse) : null;
  return box !== null && encloses(box, el) && box.clientHeight < 80 && box.querySelectorAll(CONTROLS).length === 1;
}

/** Whether a click at a point goes to an element, or to something that passes it on. @param {Element} el @param {number} x @param {number} y */
function reaches(el, x, y) {
  if (receives(el, x, y)) return true;
  const top = topAt(x, y);
  if (!top) return false;
  const control = closest(top, (outer) => outer.matches(NESTED_CONTROLS));
  if (control instanceof HTMLLabelElement && control.control === el) return true;
  if (control && !encloses(control, el)) return false;
  // The thumb of a slider, or the shown value of a drop-down, is drawn by a box around the input.
  const box = el.matches("input:is([type=range],[type=checkbox],[type=radio],[role=combobox])")
    ? drawnParent(el)
    : null;
  const around = box && el.matches("[role=combobox]") ? (drawnParent(box) ?? box) : box;
  if (
    around &&
    around.getBoundingClientRect().height < 80 &&
    (top === around || (around !== box && encloses(around, top)))
  )
    return true;
  return decorates(top, el) || ownLayerOver(top, el) !== null;
}

/**
 * The other control inside an element that a click at a point would go to.
 * @param {Element} el @param {number} x @param {number} y @param {(inner: Element) => boolean} isControl
 */
function nestedAt(el, x, y, isControl) {
  const own = controlOf(el);
  const inner = closest(topAt(x, y), (outer) => outer === el || isControl(outer));
  if (!inner || inner === el || controlOf(inner) === own || !encloses(el, inner)) return null;
  // A tab that holds nothing but a link is that link, and so is a component that wraps a button.
  const words = el.textContent?.trim();
  const isAllOfIt = words
    ? words === inner.textContent?.trim() || (rootOf(el) !== null && inner.querySelector("slot") !== null)
    : (rootOf(el) ?? el).querySelectorAll(NESTED_CONTROLS).length <= 1 && !el.querySelector("img");
  return isAllOfIt && own === el ? null : inner;
}

/** @param {Element} el @returns {Point | null} */
function ownPoint(el) {
  /** @type {((inner: Element) => boolean)[]} */
  const others = [
    (inner) => inner.matches(NESTED_CONTROLS) || takesMouse(inner),
    (inner) => inner.matches(NESTED_CONTROLS),
  ];
  for (const isControl of others) {
    /** @param {Element} target @param {number} x @param {number} y */
    const isOwn = (target, x, y) => reaches(target, x, y) && !nestedAt(target, x, y, isControl);
    const point = reachablePoint(el, viewportBox(), isOwn, MANY_PLACES);
    if (point) return point;
  }
  return null;
}

/** @param {Element} el */
function isSliding(el) {
  return document.getAnimations().some((animation) => {
    const effect = /** @type {KeyframeEffect | null} */ (animation.effect);
    const finite = effect?.getComputedTiming().endTime !== Infinity;
    const moves = effect
      ?.getKeyframes()
      .some((frame) =>
        Object.keys(frame).some((key) =>
          /transform|translate|scale|left|top|right|bottom|margin|height|width/i.test(key),
        ),
      );
    return (
      animation.playState === "running" &&
      finite &&
      moves &&
      effect?.target &&
      !effect.pseudoElement &&
      encloses(effect.target, el)
    );
  });
}

/**
 * Scrolls an element into reach if need be, and says where to click or why not to.
 * @param {number} id @param {{force: boolean, needsEnabled: boolean}} how
 * @returns {{point?: Point, problem?: string, cover?: number}}
 */
function aim(id, { force, needsEnabled }) {
  labelIndex = null;
  syncWithHooks();
  const el = faceOf(element(id));
  if (!isVisible(el)) return { problem: "hidden" };
  if (!force && needsEnabled && isDisabled(controlOf(element(id)))) return { problem: "disabled" };
  if (!force && isSliding(el)) return { problem: "moving" };
  // Only a press can set off a control inside.
  const find = () => ownPoint(el) ?? (needsEnabled ? null : reachablePoint(el, viewportBox(), reaches));
  const drawn = (el instanceof HTMLAreaElement && imageOf(el)) || el;
  let point = find();
  for (const block of /** @type {ScrollLogicalPosition[]} */ (["center", "start", "end"])) {
    if (point) break;
    drawn.scrollIntoView({ block, inline: "center", behavior: "instant" });
    point = find();
  }
  if (point) return { point };
  drawn.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  const box = overlap(boxOf(rectOf(el)), viewportBox());
  if (!hasArea(box)) return { problem: "hidden" };
  /** @type {Point} */
  const middle = [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
  const cover = topAt(...middle);
  return force ? { point: middle } : { problem: "covered", cover: cover ? idOf(cover) : undefined };
}

/** Carries points out of a frame; one that is covered there says by what. @param {number} id @param {Point[]} points */
function throughFrame(id, points) {
  const el = element(id);
  const { x, y, scaleX, scaleY } = placementOf(el);
  return points.map(([innerX, innerY]) => {
    /** @type {Point} */
    const point = [x + innerX * scaleX, y + innerY * scaleY];
    const top = topAt(...point);
    return top === el ? { point } : { point, problem: "covered", cover: top ? idOf(top) : undefined };
  });
}

/** What lies at a point, and the text in which a press there would put the caret. @param {number} x @param {number} y */
function at(x, y) {
  const top = topAt(x, y);
  const el = closest(top, (outer) => outer.matches(NESTED_CONTROLS)) ?? top;
  if (!el) return null;
  const shadowRoots = /** @type {ShadowRoot[]} */ ([top?.getRootNode()].filter((root) => root instanceof ShadowRoot));
  const caret = document.caretPositionFromPoint?.(x, y, { shadowRoots })?.offsetNode;
  const holder = caret instanceof Text ? drawnParent(caret) : null;
  return {
    id: idOf(el),
    caretIn: holder ? idOf(holder) : undefined,
    disabled: isDisabled(controlOf(el)),
    placement: FRAME_TAGS.has(el.localName) ? placementOf(/** @type {HTMLElement} */ (el)) : undefined,
  };
}
