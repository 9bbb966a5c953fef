// Moves the page or a pane in it.

/** @param {Element} el @param {boolean} sideways */
function isPane(el, sideways) {
  return el !== document.documentElement && (sideways ? scrollsSideways : scrolls)(el, getComputedStyle(el));
}

/** What a pane shows, to tell whether the wheel moved it. @param {Element} pane */
function lookOf(pane) {
  const inner = [...pane.querySelectorAll("*")].slice(0, 300).map((el) => boxOf(el.getBoundingClientRect()));
  return [scrollX, scrollY, inner, pane.textContent].join();
}

let lookBeforeWheel = "";

/**
 * @param {number} id an element in or of the container, or 0 for the page @param {number} pixels @param {boolean} sideways
 * @returns {Promise<{moved?: number, wheel?: number}>} how far it went, or the pane that only the wheel moves
 */
async function scrollContainer(id, pixels, sideways) {
  syncWithHooks();
  const page = document.scrollingElement ?? document.documentElement;
  const pageMoves = sideways ? page.scrollWidth > innerWidth + 1 : page.scrollHeight > innerHeight + 1;
  // Many applications keep the page still and scroll a pane that fills it.
  const start = id ? faceOf(element(id)) : pageMoves ? null : topAt(innerWidth / 2, innerHeight / 2);
  const pane = closest(
    start,
    (el) => isPane(el, sideways) || (listensTo(el, WHEEL) && !(pageMoves && el.matches("html,body"))),
  );
  if (start && pane && !isPane(pane, sideways)) {
    // Under a listener for the whole application, the pane is what cuts its content off.
    const turned = listensTo(pane, EVERYTHING)
      ? closest(start, (el) => encloses(pane, el) && getComputedStyle(el).overflow === "hidden" && el.clientHeight > 60)
      : pane;
    if (turned) return { wheel: idOf(turned) };
  }
  const container = closest(pane, (el) => isPane(el, sideways)) ?? page;
  const offset = () => (sideways ? container.scrollLeft : container.scrollTop);
  const before = offset();
  container.scrollBy({ [sideways ? "left" : "top"]: pixels, behavior: "instant" });
  const moved = Math.round(offset() - before);
  // A list that draws only what is in view does so now.
  await nextFrame();
  return { moved };
}

/** @param {number} id */
function beforeWheel(id) {
  lookBeforeWheel = lookOf(element(id));
}

/** @param {number} id */
async function movedByWheel(id) {
  for (let frames = 0; frames < 12; frames++) {
    await nextFrame();
    if (lookOf(element(id)) !== lookBeforeWheel) return true;
  }
  return false;
}
