// Aims the mouse at an element, and checks afterwards what the click or key press did.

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
  /** @type {Element} */
  let el = element(id);
  labelIndex = null;
  if (isOutOfSight(el)) el = labelsOf(el).find(isVisible) ?? el;
  if (!isVisible(el)) return { problem: "hidden" };
  if (!force && needsEnabled && isDisabled(controlOf(el))) return { problem: "disabled" };
  if (!force && isSliding(el)) return { problem: "moving" };
  let point = reachablePoint(el, viewportBox());
  for (const block of /** @type {ScrollLogicalPosition[]} */ (["center", "start", "end"])) {
    if (point) break;
    el.scrollIntoView({ block, inline: "center", behavior: "instant" });
    point = reachablePoint(el, viewportBox());
  }
  if (point) return { point };
  el.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  const box = overlap(boxOf(el.getBoundingClientRect()), viewportBox());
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

/** @type {{stop: AbortController, missed: boolean, submitted: boolean, invalid: HTMLInputElement[]} | null} */
let input = null;

/**
 * Starts listening to the next input. A click that would land on anything but the element, because
 * the page moved after aiming, is swallowed.
 * @param {number} id the element, or 0 for the focused one @param {boolean} guardClick
 */
function beforeInput(id, guardClick) {
  input?.stop.abort();
  const el = id ? element(id) : focused();
  const state = {
    stop: new AbortController(),
    missed: false,
    submitted: false,
    invalid: /** @type {HTMLInputElement[]} */ ([]),
  };
  input = state;
  const options = { capture: true, signal: state.stop.signal };
  if (el && guardClick) {
    let judged = false;
    for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick"]) {
      addEventListener(
        type,
        (event) => {
          const { clientX, clientY, isTrusted } = /** @type {MouseEvent} */ (event);
          if (!isTrusted) return;
          if (!judged) state.missed = !receives(el, clientX, clientY);
          judged = true;
          if (state.missed) {
            event.preventDefault();
            event.stopImmediatePropagation();
          }
        },
        options,
      );
    }
  }
  const sender = /** @type {HTMLInputElement | null} */ (closest(el, (outer) => outer.matches("button,input")));
  const form = sender?.form;
  if (form && !form.noValidate && !sender.formNoValidate && (!id || /submit|image/.test(sender.type))) {
    form.addEventListener("submit", () => (state.submitted = true), options);
    for (const field of form.elements) {
      field.addEventListener("invalid", () => state.invalid.push(/** @type {HTMLInputElement} */ (field)), options);
    }
  }
}

function afterInput() {
  const state = input;
  input = null;
  state?.stop.abort();
  const refused = state && !state.submitted ? [...new Set(state.invalid)] : [];
  return {
    missed: state?.missed ?? false,
    // The browser's message may quote the value, so a secret field only gives the kind of fault.
    invalid: refused.slice(0, 5).map((field) => ({
      id: idOf(field),
      message: fieldFacts(field).secret && field.value ? "The value is not accepted." : field.validationMessage,
    })),
  };
}

/** @param {number} id an element in or of the container, or 0 for the page @param {number} pixels */
function scrollContainer(id, pixels) {
  /** @param {Element} el */
  const isContainer = (el) => el !== document.documentElement && scrolls(el, getComputedStyle(el));
  const page = document.scrollingElement ?? document.documentElement;
  // Many applications keep the page still and scroll a pane that fills it.
  const pane =
    page.scrollHeight > innerHeight + 1 ? null : closest(topAt(innerWidth / 2, innerHeight / 2), isContainer);
  const container = (id ? closest(element(id), isContainer) : pane) ?? page;
  const before = container.scrollTop;
  container.scrollBy({ top: pixels, behavior: "instant" });
  return Math.round(container.scrollTop - before);
}
