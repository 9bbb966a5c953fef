// Following a frame costs time on each animation frame, even if nothing happens in it. An idle frame is left alone
// instead. The browser counts each change of its styles or layout (see IdleFrames.java), and the frame tells the rest.

/** What these show can change with no layout and no mutation. */
const SILENT_CHANGERS = "canvas,input,select,textarea";

/** Tells the page's watch of a change in this frame. @type {(() => void) | null} */
let tellPage = null;
const stir = () => tellPage?.();
const stirObserver = new MutationObserver(stir);

/** The browser's count covers only the frames that are reached from the page without leaving its origin. */
function isCountedWithPage() {
  for (let inner = /** @type {Window} */ (window); inner !== top; inner = inner.parent) {
    if (!inner.frameElement) return false;
  }
  return window !== top;
}

/** Older browsers give each frame an isolated world of its own. @returns {{stirListener(): () => void} | undefined} */
function agentOfPage() {
  return Object.getOwnPropertyDescriptor(top, CHANNEL)?.value;
}

/** @param {Element | null} el */
function mayScroll(el) {
  return !el || el.scrollHeight > el.clientHeight || el.scrollWidth > el.clientWidth;
}

/**
 * Scrolling needs no layout, and neither does an animation that the compositor runs.
 * @param {(Document | ShadowRoot)[]} roots @param {Element[]} panes
 */
function canIdle(roots, panes) {
  return (
    isCountedWithPage() &&
    agentOfPage() !== undefined &&
    ![document.scrollingElement, ...panes].some(mayScroll) &&
    roots.every((root) => !root.querySelector(SILENT_CHANGERS) && root.getAnimations().length === 0)
  );
}

/** Has this frame tell the page of changes in these roots, and no longer in others. @param {(Document | ShadowRoot)[]} roots */
function tellOfChangesIn(roots) {
  stirObserver.disconnect();
  for (const root of roots) stirObserver.observe(root, ANY_MUTATION);
  tellPage = null;
  if (roots.length === 0) return;
  tellPage = agentOfPage()?.stirListener() ?? null;
  // Each time, since document.open() removes listeners. An address can hold a secret.
  addEventListener("pagehide", stir, true);
  /** @type {{navigation?: EventTarget}} */ (window).navigation?.addEventListener("currententrychange", stir);
}

/** For the page's frames. It serves the present watch alone, since a frame that is out of view is not scanned again. */
function stirListener() {
  const own = watch;
  return () => {
    if (own) own.stirred = true;
  };
}
