// Puts values into fields, and reads them back.

/** The field that an element stands for, such as the hidden input of a code editor. @param {number} id */
function fieldFor(id) {
  const el = controlOf(element(id));
  if (isTextField(el) || el instanceof HTMLSelectElement || el.isContentEditable) return el;
  if (el.matches("[role=slider]") || surfaceOf(el)) return el;
  const relay = relayIn(el);
  if (relay) return relay;
  const inner = (rootOf(el) ?? el).querySelectorAll(
    "textarea,select,[contenteditable]:not([contenteditable=false]),input:not([type=hidden]),[role=slider]",
  );
  return inner.length === 1 ? /** @type {HTMLElement} */ (inner[0]) : el;
}

/** @param {HTMLElement} el */
function shownValue(el) {
  return isTextField(el) || el instanceof HTMLSelectElement ? el.value : (el.innerText ?? el.textContent);
}

/** The last field that took any input at all. @type {EventTarget | undefined} */
let lastInput;

/** @param {number} id @returns {boolean} whether it kept the focus */
function beginFill(id) {
  lastInput = undefined;
  guardedEditors.delete(element(id));
  element(id).addEventListener("input", (event) => (lastInput = event.currentTarget ?? undefined), {
    once: true,
    capture: true,
  });
  return takeFocus(element(id));
}

/** Whether a field has let no text in, and so may only listen to keys. @param {number} id */
function ignoredText(id) {
  return lastInput !== element(id) && shownValue(element(id)) === "" && hasFocus(element(id));
}

/** What a field holds once the page has reacted, less an ending that it only proposes. @param {number} id */
async function settledValue(id) {
  const listened = closest(element(id), (outer) => listensTo(outer, TYPING) || outer.hasAttribute("oninput"));
  if (listened) await sleep(120);
  await nextFrame();
  const el = element(id);
  const proposes = el instanceof HTMLInputElement && el.selectionStart && el.selectionEnd === el.value.length;
  return proposes && el.matches("[role=combobox],[aria-autocomplete]")
    ? el.value.slice(0, el.selectionStart ?? 0)
    : shownValue(el);
}

/** What an element shows, less the buttons that copy it. @param {number} id */
function storable(id) {
  const el = fieldFor(id);
  const shown = shownValue(el);
  if (isTextField(el)) return shown;
  return [...el.querySelectorAll("button,[role=button],a")]
    .map((button) => /** @type {HTMLElement} */ (button).innerText?.trim() ?? "")
    .filter((words) => words && !TOKEN_LIKE.test(words))
    .reduce(
      (rest, words) => (rest.endsWith(words) ? rest.slice(0, -words.length) : rest.replace(words, "")).trim(),
      shown.trim(),
    );
}

/** Some lists only say that they are collapsed. An accordion names what it controls, and a submit button is none. */
const DROP_DOWNS =
  "[role=combobox],[role=listbox],[aria-haspopup=listbox],button[aria-expanded]:not([aria-haspopup],[aria-controls],form button:not([type=button]))";

/** @param {number} id the element, or 0 for the focused one */
function inspectField(id) {
  labelIndex = null;
  syncWithHooks();
  const el = id ? fieldFor(id) : focused();
  if (!el) return { kind: "none" };
  const direct = el instanceof HTMLInputElement && /^(date|time|datetime-local|month|week|color|range)$/.test(el.type);
  const text = isTextField(el)
    ? "text"
    : el.isContentEditable || surfaceOf(el)
      ? "editor"
      : FRAME_TAGS.has(el.localName)
        ? "frame"
        : el.matches("[role=slider]")
          ? "slider"
          : "none";
  const locked = isDisabled(el) || /** @type {HTMLInputElement} */ (el).readOnly;
  return {
    id: idOf(el),
    kind: el instanceof HTMLSelectElement ? "select" : direct ? "direct" : text,
    problem: locked ? "disabled" : undefined,
    // A code editor takes keys through a tiny or transparent field, and a drop-down can keep a tiny list.
    relay:
      el instanceof HTMLSelectElement
        ? isOutOfSight(el) && el.checkVisibility({ visibilityProperty: true })
        : el instanceof HTMLTextAreaElement &&
          (isOutOfSight(el) || getComputedStyle(el).opacity === "0" || !receivesAnywhere(el)),
    surface: surfaceOf(el) !== null,
    terminal: isTerminal(el),
    multiline: el instanceof HTMLTextAreaElement,
    dropDown: el.matches(DROP_DOWNS),
    origin: self.origin,
    field: fieldFacts(el),
    codeBoxes:
      /** @type {HTMLInputElement} */ (el).maxLength === 1 &&
      rowOf(el).filter((box) => box.maxLength === 1).length >= 4,
  };
}

/** @param {Element} el */
function receivesAnywhere(el) {
  const box = boxOf(el.getBoundingClientRect());
  return !hasArea(overlap(box, viewportBox())) || reachablePoint(el, viewportBox()) !== null;
}

/** Focuses a field and selects its content. @param {HTMLElement} el @returns {boolean} whether it kept the focus */
function takeFocus(el) {
  el.focus();
  if (isTextField(el)) el.select();
  else if (el.isContentEditable) getSelection()?.selectAllChildren(el);
  return hasFocus(el);
}

/** @param {HTMLElement} el */
function hasFocus(el) {
  const now = focused();
  return now === el || (el.isContentEditable && now !== null && now.contains(el));
}

/** @param {HTMLElement} el */
function announceChange(el) {
  el.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  el.dispatchEvent(new Event("change", { bubbles: true }));
}

/** @param {number} id @param {string} value @returns {boolean} whether the field took it */
function setValue(id, value) {
  const el = /** @type {HTMLInputElement} */ (element(id));
  const before = el.value;
  el.focus();
  el.value = value;
  const same =
    el.type === "range" ? el.valueAsNumber === parseFloat(value) : el.value.toLowerCase() === value.toLowerCase();
  if (!same) {
    el.value = before;
    return false;
  }
  announceChange(el);
  return true;
}

/** @param {number} id @param {number[]} indexes @returns {boolean} whether they can be chosen */
function chooseOptions(id, indexes) {
  const list = /** @type {HTMLSelectElement} */ (element(id));
  if ((indexes.length > 1 && !list.multiple) || indexes.some((i) => list.options[i]?.matches(":disabled") !== false))
    return false;
  list.focus();
  for (const option of list.options) option.selected = indexes.includes(option.index);
  announceChange(list);
  return true;
}

/** Opens the chooser of the file input that an element is or holds. @param {number} id */
function openChooser(id) {
  const el = controlOf(element(id));
  const inputs = el.matches("input[type=file]") ? [el] : (rootOf(el) ?? el).querySelectorAll("input[type=file]");
  if (inputs.length !== 1 || isDisabled(inputs[0])) return false;
  /** @type {HTMLElement} */ (inputs[0]).click();
  return true;
}
