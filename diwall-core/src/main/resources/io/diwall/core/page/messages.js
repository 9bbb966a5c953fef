// Notes messages as they appear, since one may be gone before the next look. Each is kept as a scan
// of its own, so that the guards treat it as any other part of a page.

const MAX_NOTED = 10;
const NOTICES = MESSAGES + ",[class*=toast i],[class*=snack i]";
/** A message may fade or slide in. */
const NOTING_DELAYS = [30, 200, 500];

/** @type {{el: Element, scan: Scan}[]} */
let noted = [];
/** @type {WeakMap<Element, string>} */
const notedWords = new WeakMap();
/** @type {Set<Element>} */
const awaited = new Set();
/** Those of the last look. @type {ScanOptions | null} */
let notingOptions = null;

/** @param {Element} el */
function isMessage(el) {
  return !el.matches("html,body,tr,td,a,button,input,select,textarea,pre *") && isVisible(el);
}

/** A few words that float over the page are a message, whatever their markup. @param {Element} el */
function floatsAsNotice(el) {
  const floats = [el, el.parentElement].some((box) => box && getComputedStyle(box).position === "fixed");
  return floats && !el.matches("[role],:has([role],input,select,textarea,li)") && (el.textContent?.length ?? 0) < 300;
}

/** @param {Element} el @param {boolean} stated whether its markup calls it a message */
async function noteMessage(el, stated) {
  if (awaited.has(el) || awaited.size >= (stated ? 30 : 10) || el.matches("dialog,[role$=dialog]")) return;
  awaited.add(el);
  for (const delay of NOTING_DELAYS) {
    await sleep(delay);
    if (!stated && !floatsAsNotice(el)) break;
    const words = el.textContent ?? "";
    if (
      !notingOptions ||
      !words.trim() ||
      words.length >= 1000 ||
      !isMessage(el) ||
      !el.checkVisibility({ opacityProperty: true })
    ) {
      notedWords.delete(el);
      continue;
    }
    if (notedWords.get(el) !== words) {
      notedWords.set(el, words);
      const scanner = new Scanner({ ...notingOptions, hitTest: false }, el);
      scanner.walk();
      // A counter must not crowd out an error.
      const earlier = noted.filter((entry) => entry.el === el).at(-2);
      noted = [...noted.filter((entry) => entry !== earlier), { el, scan: scanner.result() }].slice(-MAX_NOTED);
    }
    break;
  }
  awaited.delete(el);
}

const messageObserver = new MutationObserver((records) => {
  for (const { target, addedNodes, type } of records.slice(-200)) {
    const changed = target instanceof Element ? target : target.parentElement;
    const around = changed?.closest(NOTICES);
    if (around) void noteMessage(around, true);
    for (const node of type === "attributes" ? [target] : addedNodes) {
      if (!(node instanceof Element) || (type === "attributes" && node.childElementCount > 5)) continue;
      const inner = node.matches(NOTICES) ? node : node.querySelector(NOTICES);
      if (inner || node.matches("body > *,body > * > *")) void noteMessage(inner ?? node, inner !== null);
    }
  }
});

/** Hands over what was noted, and goes on noting for a look like this one. @param {ScanOptions} options */
function takeNotedMessages(options) {
  if (window !== top) return [];
  if (!notingOptions) {
    const attributeFilter = ["class", "style", "hidden", "role"];
    messageObserver.observe(document, { subtree: true, childList: true, characterData: true, attributeFilter });
  }
  notingOptions = options;
  return noted.splice(0).map((entry) => entry.scan);
}
