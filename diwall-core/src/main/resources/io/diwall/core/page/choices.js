// Drop-downs and sliders that a page draws itself. Java picks the option, from cleaned text.

const OPTIONS = "[role=option],[role^=menuitem],[role=treeitem],[role=radio]";
const MAX_OPTIONS = 400;

/** What was on show before the list was opened. @type {WeakSet<Element>} */
let shownBefore = new WeakSet();

/** @type {{el: HTMLElement, value: string} | null} */
let filterBefore = null;
let optionsHaveRoles = false;
/** What lay in the viewport's corner then. @type {Element | null} */
let cornerBefore = null;

/** Closed lists are also kept off the screen, or in a box of no height. @param {Element} el */
function isOnShow(el) {
  if (!el.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
  if (el.getBoundingClientRect().right <= 0) return false;
  for (let outer = el.parentElement, level = 0; outer && level < 4; outer = outer.parentElement, level++) {
    if (outer.clientHeight < 2 && outer !== document.body && getComputedStyle(outer).overflowY !== "visible")
      return false;
  }
  return true;
}

/** @param {Element} el */
function hasOwnText(el) {
  return [...el.childNodes].some((child) => child instanceof Text && child.data.trim());
}

/** The box that shows a drop-down's choice. @param {Element} el */
function boxAround(el) {
  let box = faceOf(el);
  const { width, height } = box.getBoundingClientRect();
  for (let level = 0, outer = drawnParent(box); outer && level < 4; level++, outer = drawnParent(outer)) {
    const rect = outer.getBoundingClientRect();
    const others = [...outer.querySelectorAll("label,input,select,textarea,[role=combobox]")].some(
      (other) =>
        !box.contains(other) &&
        !other.contains(el) &&
        !isOutOfSight(other) &&
        !other.closest(OPTIONS) &&
        other.ariaHidden !== "true",
    );
    const wider = el.localName !== "input" && rect.width > width + 80;
    if (others || wider || rect.height > height + 60 || outer.matches("body,form,tr,fieldset,p,li:not(:has(input))"))
      break;
    box = outer;
  }
  return box;
}

/** @param {number} id */
function beginChoice(id) {
  syncWithHooks();
  const el = element(id);
  const own = el.matches("[role=listbox],[role=menu],[role=tree],[role=radiogroup]");
  const shown = select("*", allRoots()).filter(isOnShow);
  const opener = el.closest("[aria-expanded]") ?? el.querySelector("[aria-expanded]");
  const open = opener ? opener.getAttribute("aria-expanded") === "true" : own;
  const standing = own && !opener;
  const box = standing ? el : boxAround(el);
  shownBefore = new WeakSet(shown);
  cornerBefore = topAt(1, 1);
  filterBefore = null;
  optionsHaveRoles = false;
  return {
    box: idOf(box),
    standing,
    open,
    // A click on these does something else than open a list.
    unfit: el.matches(
      ":is(a[href]:not([href^='#'],[href^=javascript]),form button:not([type=button]),input:is([type=submit],[type=image],[type=reset],[type=checkbox],[type=radio])):not([aria-haspopup],[aria-expanded],[role=combobox])",
    ),
  };
}

/** Some controls draw the choice as an option, within their own box. @param {Element} option @param {Element} box */
function isChoiceShown(option, box) {
  const opener = option.closest("[aria-expanded]:is([role=combobox],[role=listbox])");
  if (!opener || !box.contains(opener) || option.getAttribute("aria-selected") !== "true") return false;
  return option.getBoundingClientRect().top < opener.getBoundingClientRect().top + 20;
}

/** The options on offer: those of the list that the control names, else those that have appeared. @param {number} id @param {number} boxId */
function offeredOptions(id, boxId) {
  const el = element(id);
  const box = element(boxId);
  const owners = [el, ...box.querySelectorAll("[aria-controls],[aria-owns]"), el.closest("[role=combobox]") ?? el];
  const lists = [
    el,
    ...owners.flatMap((owner) => [...referencedBy(owner, "aria-controls"), ...referencedBy(owner, "aria-owns")]),
  ];
  /** @param {Element} option */
  const isOffered = (option) => isVisible(option) && isOnShow(option) && !isChoiceShown(option, box);
  const roots = allRoots();
  const stated = select(OPTIONS, roots).filter(isOffered);
  let options = stated.filter((option) => lists.some((list) => encloses(list, option)));
  if (options.length === 0) options = stated.filter((option) => !shownBefore.has(option));
  optionsHaveRoles ||= options.length > 0;
  if (!optionsHaveRoles) {
    // Without roles, whatever words have appeared next to the control, or float from its box.
    const near = box.getBoundingClientRect();
    const words = select("body *", roots).filter((other) => {
      if (
        other.closest(OPTIONS) ||
        shownBefore.has(other) ||
        !hasOwnText(other) ||
        !isOffered(other) ||
        other.closest("[aria-live],[role=status],[role=alert]")
      )
        return false;
      const rect = other.getBoundingClientRect();
      const outside = !box.contains(other) || rect.top >= near.bottom - 2 || rect.bottom <= near.top + 2;
      return outside && rect.right > near.left - 100 && rect.left < near.right + 100;
    });
    // A filter sets the letters that match in an element of their own.
    options = [
      ...new Set(
        words
          .map((word) => closest(word, (outer) => getComputedStyle(outer).display !== "inline") ?? word)
          .map((line, i) => (shownBefore.has(line) ? words[i] : line)),
      ),
    ];
  }
  const filter = focused();
  const filters =
    filter instanceof HTMLInputElement &&
    isTextField(filter) &&
    !filter.readOnly &&
    (encloses(box, filter) || !shownBefore.has(filter));
  return {
    options: options.slice(0, MAX_OPTIONS).map((option) => ({
      id: idOf(option),
      chosen: option.matches("[aria-selected=true],[aria-checked=true],:has(:checked)"),
      ticks: option.matches("[aria-multiselectable=true] *,[aria-checked],:has([type=checkbox],[type=radio])"),
      disabled: isDisabled(option),
    })),
    filter: filters ? idOf(filter) : undefined,
  };
}

/** @param {number} id @returns {boolean} whether the filter has the focus, with its text selected */
function takeFilter(id) {
  const el = element(id);
  filterBefore ??= { el, value: shownValue(el) };
  return takeFocus(el);
}

/** Puts back what a filter held, which may have been an ordinary field's text. */
async function restoreFilter() {
  if (filterBefore?.el.isConnected && takeFocus(filterBefore.el)) {
    document.execCommand(filterBefore.value ? "insertText" : "delete", false, filterBefore.value);
    // A length limit could leave a piece of a secret.
    if (shownValue(filterBefore.el) !== filterBefore.value && isTextField(filterBefore.el)) filterBefore.el.value = "";
    await nextFrame();
  }
}

/** Whether a list is still open once it has had the time to fade. @param {number} id @param {number} optionId */
async function staysOpen(id, optionId) {
  const stated = element(id).closest("[aria-expanded]") ?? element(id).querySelector("[aria-expanded]");
  if (stated) return stated.getAttribute("aria-expanded") === "true";
  const option = /** @type {Element | undefined} */ (nodesById.get(optionId)?.deref());
  const shows = () => option !== undefined && isVisible(option) && isOnShow(option);
  for (let waited = 0; waited < 400 && shows(); waited += 50) await sleep(50);
  return shows();
}

/** Whether a control lies in a dialog, a drawer or a pop-over, any of which Escape may close. @param {number} id */
function liesInALayer(id) {
  const isLayer = (/** @type {Element} */ el) =>
    el.matches(`${DIALOGS},[popover]`) || getComputedStyle(el).position === "fixed";
  return closest(drawnParent(element(id)), isLayer) !== null;
}

/** Takes the focus away, and presses beside the control for a list that listens for that. @param {number} id */
function leaveList(id) {
  /** @type {HTMLElement | null} */ (focused())?.blur();
  // A list may have brought a backdrop of its own, which keeps every click from the page.
  const corner = topAt(1, 1);
  const isNew = corner && corner !== cornerBefore && cornerBefore?.isConnected && !shownBefore.has(corner);
  const backdrop = isNew && corner.clientWidth * corner.clientHeight > 0.9 * innerWidth * innerHeight ? corner : null;
  const beside = backdrop ?? drawnParent(boxAround(element(id)));
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", ...(backdrop ? ["click"] : [])])
    beside?.dispatchEvent(new PointerEvent(type, { bubbles: true, composed: true }));
}

/** Whether an element wraps a native list that only holds the value of a drawn one. @param {number} id */
function drawsOwnList(id) {
  const el = controlOf(element(id));
  return !(el instanceof HTMLSelectElement) && !isVisible(fieldFor(id));
}

/** Moves on through a list that draws only the options in view. @param {number} id an option @param {boolean} fromTop */
async function scrollOptions(id, fromTop) {
  const option = element(id);
  // Some draw their own scroll bar, and hide the overflow.
  const list = closest(
    option,
    (el) => el.scrollHeight > el.clientHeight + 10 && el !== option && getComputedStyle(el).overflowY !== "visible",
  );
  if (!list || (shownBefore.has(list) && !list.closest("[role=listbox]"))) return false;
  const before = list.scrollTop;
  list.scrollTo({ top: fromTop ? 0 : before + list.clientHeight * 0.9, behavior: "instant" });
  await nextFrame();
  await nextFrame();
  return fromTop || list.scrollTop !== before;
}

/** @param {number} id @param {number[]} indexes @returns {Promise<boolean>} whether a native list has kept that choice */
async function keepsOptions(id, indexes) {
  await nextFrame();
  const { options } = /** @type {HTMLSelectElement} */ (element(id));
  return [...options].every((option) => option.selected === indexes.includes(option.index));
}

/** A slider's value, and how far its thumb can go at most, signed the way that the value grows. @param {number} id */
async function sliderState(id) {
  await nextFrame();
  const el = element(id);
  const upright = el.getAttribute("aria-orientation") === "vertical";
  /** @param {Element} outer */
  const lengthOf = (outer) => outer.getBoundingClientRect()[upright ? "height" : "width"];
  const track = closest(el, (outer) => lengthOf(outer) > 70) ?? el;
  const reach = lengthOf(track) * (upright || getComputedStyle(track).direction === "rtl" ? -1 : 1);
  return { ...rangeOf(el), upright, reach };
}
