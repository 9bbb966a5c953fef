// What a page shows without text of its own: pictures, words on a canvas, and copies that CSS draws.

/** What hooks.js saw drawn on each canvas, in its own pixels. @type {WeakMap<EventTarget, [string, ...Box][]>} */
const canvasTexts = new WeakMap();

/** @type {EventTarget | null} */
let redrawn = null;
performance.addEventListener(
  CHANNEL + ":canvas",
  (event) => (redrawn = /** @type {FocusEvent} */ (event).relatedTarget),
);
performance.addEventListener(CHANNEL + ":words", (event) => {
  if (redrawn) canvasTexts.set(redrawn, JSON.parse(/** @type {CustomEvent<string>} */ (event).detail));
});

/** Whether any canvas has had its words changed since the last call. */
function takeRedrawn() {
  const any = redrawn !== null;
  redrawn = null;
  return any;
}

/** Whether an element can show a QR code that a camera would read. @param {Element} el @param {string} tag @param {CSSStyleDeclaration} style @param {Box} box */
function isPicture(el, tag, style, box) {
  if (Math.min(box[2] - box[0], box[3] - box[1]) < 42) return false;
  if (/^(img|svg|canvas|object|embed|video)$/.test(tag) || el.matches("input[type=image]")) return true;
  // A code can also be a background, or be built from cells. It is then a square with no words.
  const square = Math.abs(box[2] - box[0] - (box[3] - box[1])) < 8;
  return square && (style.backgroundImage.includes("url(") || (el.childElementCount >= 21 && !el.textContent?.trim()));
}

/** @param {Element} outer @returns {Element[]} */
function picturesIn(outer) {
  return [outer, ...outer.querySelectorAll("img,svg,canvas,object,embed,tbody,div")]
    .slice(0, 50)
    .filter((el) => isPicture(el, el.localName, getComputedStyle(el), boxOf(el.getBoundingClientRect())));
}

/** A code can only be read when all of it is drawn. @param {number} id @returns {boolean} whether there is a picture */
function bringPictureIntoView(id) {
  const [picture] = picturesIn(element(id));
  picture?.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  return picture !== undefined;
}

/** The words on a canvas, which count for masks but are no part of the page's text. @param {HTMLCanvasElement} el @param {Box} box @returns {ScanNode[]} */
function canvasNodes(el, box) {
  const { x, y, scaleX, scaleY, turned } = placementOf(el);
  const style = getComputedStyle(el);
  const across =
    (scaleX * (el.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight))) / el.width;
  const down =
    (scaleY * (el.clientHeight - parseFloat(style.paddingTop) - parseFloat(style.paddingBottom))) / el.height;
  const exact = !turned && style.objectFit === "fill";
  let lastBottom = NaN;
  return (canvasTexts.get(el) ?? []).map(([text, left, top, right, bottom]) => {
    const drawn = new DOMRect(x + left * across, y + top * down, (right - left) * across, (bottom - top) * down);
    const newBlock = !(top < lastBottom && bottom < lastBottom + (bottom - top) / 2) || undefined;
    lastBottom = bottom;
    const id = idOf(el);
    return {
      parent: -1,
      id,
      owner: id,
      box: exact ? overlap(boxOf(drawn), box) : box,
      text,
      newBlock,
      invisible: true,
      bubble: true,
    };
  });
}

/** @param {string} css */
function lengthsIn(css) {
  return (css.match(/-?[\d.]+(?=px)/g) ?? []).map(Number);
}

/** @param {number[]} lengths @returns {(inner: Box) => Box} */
function shadowAt([dx, dy, blur = 0]) {
  const reach = Math.ceil(2 * blur);
  return ([l, t, r, b]) => [l + dx - reach, t + dy - reach, r + dx + reach, b + dy + reach];
}

/**
 * Where else a text is drawn. A shadow that stays close only widens the mask of its characters.
 * @param {CSSStyleDeclaration} style @param {Box} box @param {Surroundings} around
 * @returns {Pick<ScanNode, "spread" | "copies">}
 */
function echoesOf(style, box, around) {
  if (style.textShadow === "none") return { copies: copiesOf(box, around.copiers) };
  const shadows = style.textShadow.split(/(?<=px),/).map(lengthsIn);
  const near = shadows.filter((lengths) => lengths.every((length) => Math.abs(length) <= 8));
  const far = shadows.filter((lengths) => !near.includes(lengths)).map((lengths) => shadowAt(lengths)(box));
  return {
    spread: Math.ceil(2 * Math.max(0, ...near.flat().map(Math.abs))),
    copies: [...far, ...[box, ...far].flatMap((place) => copiesOf(place, around.copiers) ?? [])].map(
      (place) => /** @type {Box} */ (place.map(Math.round)),
    ),
  };
}

/**
 * How an element draws its content a second time.
 * @param {CSSStyleDeclaration} style @param {Box} box @returns {((inner: Box) => Box)[]}
 */
function copiersOf(style, box) {
  /** @type {((inner: Box) => Box)[]} */
  const copiers = [];
  const { filter } = style;
  if (filter !== "none") {
    for (const shadow of filter.matchAll(/drop-shadow\((?:\w+\([^)]*\))?([^)]*)\)/g))
      copiers.push(shadowAt(lengthsIn(shadow[1])));
    // An SVG filter can move its source anywhere in its region, which a page often doubles.
    const [width, height] = [box[2] - box[0], box[3] - box[1]];
    if (filter.includes("url(")) copiers.push(() => [box[0] - width, box[1] - height, box[2] + width, box[3] + height]);
  }
  const [side, gap] = style.getPropertyValue("-webkit-box-reflect").split(" ");
  if (side && side !== "none") {
    const edge = ["left", "above", "right", "below"].indexOf(side);
    const length = gap.endsWith("%")
      ? (parseFloat(gap) * (box[(edge % 2) + 2] - box[edge % 2])) / 100
      : parseFloat(gap);
    const mirror = 2 * box[edge] + (edge < 2 ? -length : length);
    copiers.push(([l, t, r, b]) => (edge % 2 ? [l, mirror - b, r, mirror - t] : [mirror - r, t, mirror - l, b]));
  }
  return copiers;
}

/** Every further place where a box is drawn, copies of copies included. @param {Box} box @param {((inner: Box) => Box)[]} copiers outermost first */
function copiesOf(box, copiers) {
  if (copiers.length === 0) return undefined;
  let places = [box];
  for (const copy of copiers.toReversed()) {
    places = [...places, ...places.map(copy)];
    if (places.length > 16) {
      places = [
        box,
        places.reduce((a, b) => [
          Math.min(a[0], b[0]),
          Math.min(a[1], b[1]),
          Math.max(a[2], b[2]),
          Math.max(a[3], b[3]),
        ]),
      ];
    }
  }
  return places.slice(1).map((place) => /** @type {Box} */ (place.map(Math.round)));
}
