// What a page shows while it waits for its content.

const LOADING_WORDS =
  /^(loading|please wait|fetching|chargement|veuillez patienter|cargando|carregando|caricamento|laden|lädt|wird geladen|读取中|加载中|読み込み中)(?! more)( [\p{L}'’ ]{1,40}(?=…|\.{3}))?[\s.…]*$/iu;
const LOADING_CLASS = /spin|(?<!down|up)load|skeleton|shimmer|progress|placeholder/i;
/** Often a sign of loading, and often not. */
const FAINT_WORDS =
  /^(loading|fetching|please wait|one moment|chargement|veuillez patienter|cargando|carregando|caricamento)\b(?! more)|^(?!\w*thing|coming)[a-z]+ing( [a-z]+){0,2} ?(…|\.{3})$/i;
const FAINT_SIGNS =
  "[class*=skeleton i],[class*=shimmer i],[class*=spinner i],[class*=loader i],img:is([alt^=loading i],[src*=loading i],[src*=loader i],[src*=spinner i]),svg:has([repeatCount=indefinite])";
/** A frame that takes this share of the viewport is the page's content. */
const MAIN_FRAME_SHARE = 0.25;
const MAX_TEXTS = 3000;
const MAX_COMPONENTS = 300;
const MAX_TEXTS_OF_A_COMPONENT = 100;
/** Signs that a step has waited for in vain. A comparison still counts them. @type {Set<Element>} */
let standingSigns = new Set();
/** The same for faint ones, which may still turn into plain ones. @type {Set<Element>} */
let standingFaintSigns = new Set();

/** @param {Element} el @param {boolean} inViewOnly */
function isOnView(el, inViewOnly) {
  if (!el.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
  const box = boxOf(el.getBoundingClientRect());
  return hasArea(inViewOnly ? overlap(box, viewportBox()) : box);
}

/** Whether an animation turns for ever, on something that is named for waiting or has no words. @param {Animation} animation */
function spinnerOf(animation) {
  const effect = /** @type {KeyframeEffect | null} */ (animation.effect);
  const el = effect?.target;
  if (!el || animation.playState !== "running" || effect.getComputedTiming().endTime !== Infinity) return [];
  const names = [el, el.parentElement].map((own) => `${own?.id} ${own?.getAttribute("class")}`);
  const turns =
    !el.textContent?.trim() && effect.getKeyframes().some((frame) => /rotate/.test(String(frame.transform)));
  return turns || LOADING_CLASS.test(names + " " + /** @type {CSSAnimation} */ (animation).animationName) ? [el] : [];
}

/** A link, or a cell with the bare word, can be about loading. A button that means it is disabled. @param {Element} el @param {string} words */
function isAboutLoading(el, words) {
  return (
    el.closest(
      /(…|\.{3})$/.test(words)
        ? "a,code,pre,label,button:enabled"
        : "a,code,pre,label,button:enabled,th,td:not(:only-child),li,h1,h2,h3",
    ) !== null
  );
}

/** An uploader is no loader, and a field with arrows is called a spinner too. @param {Element} el */
function onlySoundsLikeLoading(el) {
  return el.matches("input,button,a") || /(up|down)load/i.test(`${el.getAttribute("class")} ${el.getAttribute("src")}`);
}

/** @param {(Document | ShadowRoot)[]} roots */
function* textsIn(roots) {
  for (const root of roots) {
    const texts = document.createTreeWalker(root === document ? (document.body ?? root) : root, NodeFilter.SHOW_TEXT);
    for (let left = root === document ? MAX_TEXTS : MAX_TEXTS_OF_A_COMPONENT; left > 0 && texts.nextNode(); left--)
      yield /** @type {Text} */ (texts.currentNode);
  }
}

/** @param {boolean} inViewOnly */
function loadingSigns(inViewOnly) {
  /** @param {Element} el */
  const counts = (el) => isOnView(el, inViewOnly);
  const roots = allRoots().slice(0, MAX_COMPONENTS);
  /** @param {string} selector */
  const matching = (selector) =>
    roots.flatMap((root) => [...(root === document ? queryDocument(selector) : root.querySelectorAll(selector))]);
  const stated = matching("[aria-busy=true]").filter(counts);
  const spinners = [
    ...matching("progress:indeterminate,[role=progressbar]:not([aria-valuenow])"),
    ...roots.flatMap((root) => root.getAnimations()).flatMap(spinnerOf),
  ].filter(counts);
  const faint = matching(FAINT_SIGNS)
    .slice(0, MAX_COMPONENTS)
    .filter((el) => !el.textContent?.trim() && !onlySoundsLikeLoading(el) && counts(el));
  let hasContent = false;
  for (const text of textsIn(roots)) {
    const words = text.data.trim();
    const el = words && (text.parentElement ?? drawnParent(text));
    if (!el) continue;

    if (words.length < 60 && LOADING_WORDS.test(words) && !isAboutLoading(el, words)) {
      if (counts(el)) stated.push(el);
    } else {
      if (words.length < 80 && FAINT_WORDS.test(words) && !isAboutLoading(el, words) && counts(el)) faint.push(el);
      hasContent ||= isOnView(el, false) && !(spinners.length > 0 && LOADING_WORDS.test(words + "…"));
    }
  }
  hasContent ||= select(`${CONTROLS},iframe,frame,canvas,video`, roots).some(isVisible);
  return { stated, spinners, faint, hasContent };
}

/**
 * How plainly the page is still loading. The answer is one of a few words, and the frame to ask next.
 * @param {"NOW" | "WHEN_IDLE" | "WHOLE_PAGE" | "GIVE_UP"} look after "GIVE_UP", these signs do not count again
 */
async function loadingSign(look) {
  // A framework may work on the next view for a while before it draws anything.
  if (look === "WHEN_IDLE") await new Promise((resolve) => requestIdleCallback(resolve, { timeout: 500 }));
  const { stated, spinners, faint, hasContent } = loadingSigns(look !== "WHOLE_PAGE");
  const all = [...stated, ...spinners];
  // One that has gone counts again when it comes back.
  standingSigns = new Set(all.filter((el) => look === "GIVE_UP" || standingSigns.has(el)));
  standingFaintSigns = new Set(faint.filter((el) => look === "GIVE_UP" || standingFaintSigns.has(el)));
  const showsFaintly = faint.some((el) => look === "WHOLE_PAGE" || !standingFaintSigns.has(el));
  /** @param {Element} el */
  const counts = (el) => look === "WHOLE_PAGE" || !standingSigns.has(el);
  const frame = mainFrame();
  if (!all.some(counts)) return { sign: !hasContent ? "blank" : showsFaintly ? "faint" : "none", frame };
  return { sign: !hasContent ? "alone" : stated.some(counts) ? "stated" : "spinner", frame };
}

function mainFrame() {
  const frame = [...queryDocument("iframe,frame")].find((el) => {
    const [left, top, right, bottom] = overlap(boxOf(el.getBoundingClientRect()), viewportBox());
    return (
      right > left && (right - left) * (bottom - top) >= MAIN_FRAME_SHARE * innerWidth * innerHeight && isVisible(el)
    );
  });
  return frame && idOf(frame);
}
