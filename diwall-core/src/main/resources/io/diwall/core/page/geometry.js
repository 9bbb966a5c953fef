// Where things are, and what lies on top. Boxes are [left, top, right, bottom] in the viewport.

/** Rounded as the browser paints. @param {DOMRect} rect @returns {Box} */
function boxOf(rect) {
  return [Math.round(rect.left), Math.round(rect.top), Math.round(rect.right), Math.round(rect.bottom)];
}

/** @param {Box} a @param {Box} b @returns {Box} */
function overlap(a, b) {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

/** @param {Box} box */
function hasArea(box) {
  return box[2] > box[0] && box[3] > box[1];
}

/** @returns {Box} */
function viewportBox() {
  return [0, 0, innerWidth, innerHeight];
}

/** Pages put what they do not need yet far to the left, where no scrolling leads. @param {number} right */
function isParked(right) {
  return right < -5000 && right + scrollX < -5000;
}

const ruler = document.createRange();

/** The image that an area of a map lies on. @param {Element} area */
function imageOf(area) {
  const map = area.closest("map");
  const images = /** @type {Document} */ (area.getRootNode()).querySelectorAll("img[usemap]");
  return [...images].find((image) => image.getAttribute("usemap") === "#" + (map?.name || map?.id) && isVisible(image));
}

/** @param {HTMLAreaElement} area */
function areaRect(area) {
  const image = imageOf(area)?.getBoundingClientRect() ?? new DOMRect();
  const numbers = area.coords.match(/-?[\d.]+/g)?.map(Number) ?? [];
  if (numbers.length < 3) return image;
  const [x, y, radius] = numbers;
  const corners = /^circ/i.test(area.shape) ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const [xs, ys] = [0, 1].map((axis) => corners.filter((_, i) => i % 2 === axis));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(image.x + left, image.y + top, Math.max(...xs) - left, Math.max(...ys) - top);
}

/** @param {Node} node @returns {DOMRect} */
function rectOf(node) {
  if (node instanceof HTMLAreaElement) return areaRect(node);
  if (node instanceof Element) return node.getBoundingClientRect();
  ruler.selectNodeContents(node);
  return ruler.getBoundingClientRect();
}

/** @param {Element} el @returns {boolean} */
function isVisible(el) {
  if (el instanceof HTMLAreaElement) return imageOf(el) !== undefined;
  const rect = el.getBoundingClientRect();
  if (rect.width > 0 && rect.height > 0) return el.checkVisibility({ visibilityProperty: true });
  if (getComputedStyle(el).display !== "contents") return false;
  return [...el.childNodes].some((child) => (child instanceof Element ? isVisible(child) : rectOf(child).width > 0));
}

/** Whether a click at a point goes to an element. @param {Element} el @param {number} x @param {number} y */
function receives(el, x, y) {
  const top = topAt(x, y);
  if (!top) return false;
  if (encloses(el, top) || top.closest("label")?.control === el) return true;
  // Slotted text is hit as its host, and content that takes no pointer events as its control.
  const host = /** @type {ShadowRoot} */ (el.getRootNode()).host;
  if (top === host && el.querySelector("slot")) return true;
  return top.matches("a,button,label,[role=button]") && encloses(top, el) && !el.matches("a,button,input");
}

/** Places in a box, as fractions of it. @type {Point[]} */
const FEW_PLACES = [
  [0.5, 0.5],
  [0.15, 0.2],
  [0.85, 0.8],
  [0.85, 0.2],
  [0.15, 0.8],
];
/** For thin shapes, and boxes that are mostly taken by something else. @type {Point[]} */
const MANY_PLACES = FEW_PLACES.concat(
  [0.5, 0.3, 0.7, 0.08, 0.92].flatMap((down) =>
    [0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9, 0.03, 0.97].map((across) => /** @type {Point} */ ([across, down])),
  ),
);

/**
 * A point where an element can be clicked, its centre if possible.
 * @param {Element} el @param {Box} clip @param {(el: Element, x: number, y: number) => boolean} test
 * @returns {Point | null}
 */
function reachablePoint(el, clip, test = receives, places = FEW_PLACES) {
  for (const rect of el instanceof HTMLAreaElement ? [areaRect(el)] : el.getClientRects()) {
    const [left, top, right, bottom] = overlap(boxOf(rect), clip);
    if (right <= left || bottom <= top) continue;
    for (const [across, down] of places) {
      const x = left + (right - left) * across;
      const y = top + (bottom - top) * down;
      if (test(el, x, y)) return [x, y];
    }
  }
  return null;
}

/** How a frame's coordinates map to its parent's. @param {HTMLElement} el @returns {Placement} */
function placementOf(el) {
  const rect = el.getBoundingClientRect();
  const style = getComputedStyle(el);
  const scaleX = el.offsetWidth ? rect.width / el.offsetWidth : 1;
  const scaleY = el.offsetHeight ? rect.height / el.offsetHeight : 1;
  return {
    x: rect.left + (el.clientLeft + parseFloat(style.paddingLeft)) * scaleX,
    y: rect.top + (el.clientTop + parseFloat(style.paddingTop)) * scaleY,
    scaleX,
    scaleY,
    turned: closest(el, isTurned) !== null,
  };
}

/** Whether an element is rotated, mirrored or skewed, with all that it holds. @param {Element} el */
function isTurned(el) {
  const { transform, rotate, scale, offsetPath } = getComputedStyle(el);
  if (rotate !== "none" || scale.includes("-") || offsetPath !== "none") return true;
  if (transform === "none") return false;
  const matrix = new DOMMatrix(transform);
  return matrix.b !== 0 || matrix.c !== 0 || matrix.a < 0 || matrix.d < 0 || !matrix.is2D;
}

/** @param {Element} el @param {CSSStyleDeclaration} style */
function scrolls(el, style) {
  return /auto|scroll/.test(style.overflowY) && el.scrollHeight > el.clientHeight + 1;
}

/** @param {Element} el @param {CSSStyleDeclaration} style */
function scrollsSideways(el, style) {
  return /auto|scroll/.test(style.overflowX) && el.scrollWidth > el.clientWidth + 1;
}
