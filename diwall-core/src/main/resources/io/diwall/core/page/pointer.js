// Checks what a click, a drag or a key press did.

/** @type {{stop: AbortController, missed: boolean, absorbed: string, submitted: boolean, invalid: HTMLInputElement[]} | null} */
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
    absorbed: "no",
    submitted: false,
    invalid: /** @type {HTMLInputElement[]} */ ([]),
  };
  input = state;
  const options = { capture: true, signal: state.stop.signal };
  if (el && guardClick) {
    let judged = false;
    for (const type of [
      "pointerdown",
      "mousedown",
      "pointerup",
      "mouseup",
      "click",
      "dblclick",
      "contextmenu",
      "auxclick",
    ]) {
      addEventListener(
        type,
        (event) => {
          const { clientX, clientY, isTrusted } = /** @type {MouseEvent} */ (event);
          if (type === "click" && event.composedPath().includes(el)) state.absorbed = "no";
          if (!isTrusted) return;
          if (!judged) {
            state.missed = !reaches(faceOf(el), clientX, clientY);
            // The row may act for its control, but not for one that needs the click itself.
            const needsIt = takesMouse(el) || el.matches("form button:not([type=button]),[type=submit]");
            const layer = receives(el, clientX, clientY) ? null : ownLayerOver(topAt(clientX, clientY), el);
            if (layer)
              state.absorbed = (needsIt && !el.matches("a[href]")) || !showsItTakesClicks(layer) ? "lost" : "row";
          }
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
  if (form) hideKeyAfterSending(form, options);
  if (form && !form.noValidate && !sender.formNoValidate && (!id || /submit|image/.test(sender.type))) {
    form.addEventListener("submit", () => (state.submitted = true), options);
    for (const field of form.elements) {
      field.addEventListener("invalid", () => state.invalid.push(/** @type {HTMLInputElement} */ (field)), options);
    }
  }
}

/**
 * A person lets go of Enter once the page has begun to leave, and the driver sooner. A page that looks for edits at
 * each key would then take the form for unsaved again, and ask whether to leave.
 * @param {HTMLFormElement} form @param {AddEventListenerOptions} options
 */
function hideKeyAfterSending(form, options) {
  /** @type {Event | undefined} */
  let sending;
  form.addEventListener("submit", (event) => (sending = event), options);
  addEventListener(
    "keyup",
    (event) => event.key === "Enter" && sending?.defaultPrevented === false && event.stopImmediatePropagation(),
    options,
  );
}

function afterInput() {
  const state = input;
  input = null;
  state?.stop.abort();
  const refused = state && !state.submitted ? [...new Set(state.invalid)] : [];
  return {
    missed: state?.missed ?? false,
    absorbed: state?.absorbed ?? "no",
    // The browser's message may quote the value, so a secret field only gives the kind of fault.
    invalid: refused.slice(0, 5).map((field) => ({
      id: idOf(field),
      message: fieldFacts(field).secret && field.value ? "The value is not accepted." : field.validationMessage,
    })),
  };
}

/** @type {{stop: AbortController, began: boolean, dropped: boolean, place: string} | null} */
let drag = null;

/** @param {Element} el */
function placeOf(el) {
  const { x, y, width, height } = el.getBoundingClientRect();
  const parent = el.parentNode;
  return [x + scrollX, y + scrollY, width, height, parent && idOf(parent), parent?.childNodes.length].join();
}

/** Starts following a drag. Selected text is never carried off: it may be part of a secret. @param {number} id */
function beforeDrag(id) {
  drag?.stop.abort();
  const state = { stop: new AbortController(), began: false, dropped: false, place: placeOf(element(id)) };
  drag = state;
  const options = { capture: true, signal: state.stop.signal };
  getSelection()?.removeAllRanges();
  addEventListener(
    "dragstart",
    (event) => {
      const source = event.composedPath()[0];
      state.began =
        source instanceof Element &&
        !isTextField(source) &&
        !(source instanceof HTMLElement && source.isContentEditable && !source.draggable);
      if (!state.began) event.preventDefault();
    },
    options,
  );
  addEventListener("drop", () => (state.dropped = true), options);
}

/** @param {number} id @returns {Promise<string>} "moved", "refused" or "unknown" */
async function afterDrag(id) {
  await nextFrame();
  const state = drag;
  drag = null;
  state?.stop.abort();
  if (!state || state.dropped || placeOf(element(id)) !== state.place) return "moved";
  return state.began ? "refused" : "unknown";
}
