// Following a frame costs time on each animation frame, even if nothing happens in it. An idle frame is left alone
// instead. The browser counts each change of its styles or layout (see IdleFrames.java), and the frame tells the rest.

/** What these show can change with no layout, no mutation and no event. */
const SILENT_CHANGERS = "canvas,input,select,textarea";

/** Tells the page's watch of a change in this frame. @type {(() => void) | null} */
let tellPage = null;
let hooksTell = false;
performance.addEventListener(CHANNEL + ":stir", () => {
  hooksTell = true;
  tellPage?.();
});
const stirObserver = new MutationObserver(() => tellPage?.());

/** The browser's count covers only the frames that are reached from the page without leaving its origin. */
function isCountedWithPage() {
  for (let inner = /** @type {Window} */ (window); inner !== top; inner = inner.parent) {
    if (!inner.frameElement) return false;
  }
  return window !== top;
}

/** The hooks hear a scroll before the page can stop it, unless document.open() has removed their listeners. */
function hooksHearScrolls() {
  hooksTell = false;
  dispatchEvent(new Event(CHANNEL + ":probe"));
  return hooksTell;
}

/**
 * Ends this frame's telling, and begins it anew if it can be relied on.
 * @param {boolean} wanted @param {ShadowRoot[]} roots a scroll within these is not heard outside
 * @returns {boolean} whether the frame is idle
 */
function setIdle(wanted, roots) {
  tellPage = null;
  stirObserver.disconnect();
  const idle =
    wanted &&
    roots.length === 0 &&
    isCountedWithPage() &&
    !document.querySelector(SILENT_CHANGERS) &&
    // The compositor can run an animation with no layout.
    document.getAnimations().length === 0 &&
    hooksHearScrolls();
  if (idle) {
    tellPage = Object.getOwnPropertyDescriptor(top, CHANNEL)?.value.stirListener();
    stirObserver.observe(document, ANY_MUTATION);
  }
  return idle;
}

/** For the page's frames. It serves the present watch alone, since a frame that is out of view is not scanned again. */
function stirListener() {
  const own = watch;
  return () => {
    if (own) own.stirred = true;
  };
}

/** Whether no idle frame has told of anything. A scroll is told in the animation frame after it. */
async function framesStayedIdle() {
  await nextFrame();
  return watch !== null && !watch.stirred;
}
