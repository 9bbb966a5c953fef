// Remembers what lay on top at each point, for as long as the layout stays the same. A hit test costs as much as the
// page has frames, so this is for pages with many. Only marks go by it: a click is always aimed afresh.

const MANY_FRAMES = 10;

/** @type {Map<string, Element | null>} */
const knownTops = new Map();
/** The elements near the viewport, each with its box and the styles that decide a hit. @type {unknown[]} */
let knownLayout = [];
let recallsTops = false;

/** @param {MutationRecord[]} records */
function forgetTops(records) {
  if (records.some((record) => record.attributeName || movesElements(record))) {
    knownLayout = [];
    knownTops.clear();
    layoutObserver.disconnect();
  }
}

const layoutObserver = new MutationObserver(forgetTops);

function hasManyFrames() {
  return (top?.length ?? 0) >= MANY_FRAMES;
}

/** @param {unknown[]} elements as in knownLayout @param {ShadowRoot[]} roots */
function noteLayout(elements, roots) {
  forgetTops(layoutObserver.takeRecords());
  // An animation, or a rule for one of these states, can cover a control and move no box.
  const moves = document.getAnimations().some((animation) => animation.playState === "running");
  const layout = moves ? [] : [...elements, ...document.querySelectorAll(":checked,:hover,:focus,:target")];
  if (layout.length !== knownLayout.length || layout.some((fact, i) => fact !== knownLayout[i])) knownTops.clear();
  knownLayout = layout;
  for (const root of [document, ...roots])
    layoutObserver.observe(root, { subtree: true, childList: true, attributes: true });
}

/** Runs hit tests that may go by earlier ones. @template T @param {() => T} tests */
function recallingTops(tests) {
  forgetTops(layoutObserver.takeRecords());
  recallsTops = knownLayout.length > 0 && hasManyFrames();
  try {
    return tests();
  } finally {
    recallsTops = false;
  }
}

/** The innermost element drawn at a point. @param {number} x @param {number} y */
function topAt(x, y) {
  if (!recallsTops) return testHit(x, y);
  const point = `${x} ${y}`;
  if (!knownTops.has(point)) knownTops.set(point, testHit(x, y));
  return knownTops.get(point) ?? null;
}

/** @param {number} x @param {number} y */
function testHit(x, y) {
  let top = document.elementFromPoint(x, y);
  for (let root = top && rootOf(top); root;) {
    const inner = root.elementFromPoint(x, y);
    if (!inner || inner === top || inner.getRootNode() !== root) break;
    top = inner;
    root = rootOf(inner);
  }
  return top;
}
