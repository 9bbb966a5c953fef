// What else a person can use, beyond the kinds in describe.js. Scenario files number these last.

const SHAPES = new Set("circle ellipse image path polygon rect text".split(" "));
const WORKING_CURSOR = /^(pointer|grab|move|crosshair|cell|zoom-in|.*-resize)$/;
/** How many levels below it a listener is taken to serve items. */
const LISTENER_REACH = 5;

/** @param {Element} el */
function takesMouse(el) {
  if (!listening.has(el) && !el.hasAttributes()) return false;
  if (listensTo(el, EVERYTHING) || el === document.body || el === document.documentElement) return false;
  return (
    listensTo(el, PRESSES) || hasClickHandler(el) || el.hasAttribute("oncontextmenu") || el.hasAttribute("onmouseup")
  );
}

/** A listener on the whole document finds its elements by such attributes. @param {Element} el */
function namesAnAction(el) {
  return (
    el.hasAttributes() && el.getAttributeNames().some((name) => /-(click|toggle|dismiss)$|^data-action$/.test(name))
  );
}

/** @param {Element} el @param {string} role @param {Box} box */
function isDropZone(el, role, box) {
  if (box[3] - box[1] < 16) return false;
  if (listensTo(el, DROPS)) return !listensTo(el, EVERYTHING);
  if (el.hasAttribute("ondrop")) return true;
  // A list or a named region with nothing in it is only given room so that something can go there.
  const holder = /^(list|listbox|region|group)$/.test(role) && el.localName !== "select";
  if (holder && !el.firstElementChild && !el.textContent?.trim()) return true;
  if (/droppable|drop-?(zone|area|target)/i.test(el.getAttribute("class") ?? "")) return true;
  // A framework keeps its listeners on its root, which leaves the customary dashed outline.
  return (
    box[3] - box[1] >= 50 &&
    el.childElementCount < 5 &&
    el.localName === "div" &&
    getComputedStyle(el).borderStyle === "dashed"
  );
}

/** Whether an element is one of a series, as days and swatches are. @param {Element} el */
function isOneOfMany(el) {
  if ((el.parentElement?.childElementCount ?? 0) < 2 || /^(p|h\d|tr|th|br|hr)$/.test(el.localName)) return false;
  const { width, height } = el.getBoundingClientRect();
  if (el.localName === "td" && width > 3 * height) return false;
  /** @param {Element} item */
  const keyOf = (item) => item.getAttributeNames().find((name) => /^data-(?!v-)|^(aria-label|title)$/.test(name));
  const key = keyOf(el);
  const [before, after] = [el.previousElementSibling, el.nextElementSibling];
  const alike = [before, after, before?.previousElementSibling, after?.nextElementSibling].filter((other) => {
    if (other?.localName !== el.localName) return false;
    if (key) return keyOf(other) === key;
    const rect = other.getBoundingClientRect();
    const sameSize = Math.abs(rect.width - width) < 2 && Math.abs(rect.height - height) < 2;
    return sameSize && (other.classList[0] === el.classList[0] || el.localName === "td");
  });
  return alike.length >= (key ? 1 : 2);
}

/** @param {Element} el @param {string} tag */
function isServedItem(el, tag) {
  if (el instanceof SVGElement) return SHAPES.has(tag) && (el.ownerSVGElement?.getBoundingClientRect().width ?? 0) > 64;
  if ((el.textContent?.length ?? 0) > 200 || el.querySelector(CONTROLS) || !isOneOfMany(el)) return false;
  // A week is one of many too, but its days are meant.
  const inner = el.children[el.childElementCount >> 1];
  return !(el.childElementCount > 2 && isOneOfMany(inner));
}

/**
 * @param {Element} el @param {string} tag @param {string} role @param {Look} style
 * @param {Box} box @param {Surroundings} around
 */
function isUsable(el, tag, role, style, box, around) {
  const area = (box[2] - box[0]) * (box[3] - box[1]);
  if (box[2] - box[0] < 2 || box[3] - box[1] < 2 || around.transparent || tag === "html" || tag === "body")
    return false;
  // What fills a control is that control's face.
  if (area > 0.8 * around.controlArea) return false;
  const usable =
    CLASSIC_ROLES.has(role) ||
    FURTHER_ROLES.has(role) ||
    (/^(gridcell|row|columnheader)$/.test(role) &&
      el.matches("[tabindex],[aria-selected],[aria-sort]") &&
      !el.querySelector(CONTROLS)) ||
    isDropZone(el, role, box) ||
    el.getAttribute("draggable") === "true" ||
    (style.cursor !== around.cursor && WORKING_CURSOR.test(style.cursor) && !delegatesToItems(el)) ||
    ((takesMouse(el) || namesAnAction(el)) && !delegatesToItems(el) && standsForItself(el, tag, area)) ||
    (around.served > 0 && isServedItem(el, tag));
  return usable && style.visibility === "visible" && !isParked(box[2]);
}

/** Whether a handler is the element's own, and not there for its content. @param {Element} el @param {string} tag @param {number} area */
function standsForItself(el, tag, area) {
  if (tag === "canvas" || el instanceof SVGElement) return true;
  if (area > (innerWidth * innerHeight) / 3) return false;
  if (tag === "tr" || tag === "li" || !el.querySelector(CONTROLS)) return true;
  return tag !== "label" && [...el.childNodes].some((child) => child instanceof Text && child.data.trim());
}

/** A pane that moves sideways, or by the wheel alone. @param {Element} el @param {CSSStyleDeclaration} style */
function movesOtherwise(el, style) {
  if (el === document.body) return false;
  return scrollsSideways(el, style) || (listensTo(el, WHEEL) && !listensTo(el, EVERYTHING));
}

const TOGGLES = "input:is([type=checkbox],[type=radio]),[role=switch],[role=checkbox],[role=radio]";

/** The label, track or wrapper of a switch is no second control. @param {Element} el */
function repeatsAToggle(el) {
  const label = el.closest("label");
  // What has a listener of its own in a label, such as a help icon, does something else.
  if (label?.control?.matches(TOGGLES)) return label === el || !takesMouse(el);
  if (el.parentElement?.closest("[role=switch]")) return !takesMouse(el);
  const inner = el.querySelectorAll(`${CONTROLS},${TOGGLES}`);
  return inner.length === 1 && inner[0].matches(TOGGLES) && !isOutOfSight(inner[0]) && !el.textContent?.trim();
}

/** Some style sheets disable a control by a class alone. @param {Element} el */
function isStyledAsDisabled(el) {
  return el.closest("[class*=disabled i]") !== null && getComputedStyle(el).pointerEvents === "none";
}
