// Editors, terminals and drop-downs that draw their own text, and take keys in a field out of sight.

const RELAYS =
  ":is(textarea,input[role=combobox],input[aria-haspopup],div[role=textbox]):not([aria-hidden=true],[tabindex='-1'])";

/** What a person sees and clicks in place of such a field. @param {Element} field @returns {Element | null} */
function surfaceOf(field) {
  if (!field.matches(RELAYS) || !field.checkVisibility({ visibilityProperty: true })) return null;
  const { width, height } = field.getBoundingClientRect();
  const { opacity, zIndex } = getComputedStyle(field);
  const holder = field.parentElement;
  const clipped = holder?.offsetHeight === 0 && getComputedStyle(holder).overflow === "hidden";
  if (
    width >= 2 &&
    height >= 2 &&
    opacity !== "0" &&
    !(Number(zIndex) < 0) &&
    !clipped &&
    !("editContext" in field && field.editContext)
  )
    return null;
  const surface = closest(drawnParent(field), (outer) => {
    const rect = outer.getBoundingClientRect();
    return rect.width >= 30 && rect.height >= 14;
  });
  if (!surface || surface.matches("html,body,form,fieldset")) return null;
  if (field.localName === "input") return surface.getBoundingClientRect().height < 150 ? surface : null;
  // A trap for robots is out of sight too, but no click leads to it.
  const near = [surface, surface.parentElement, surface.parentElement?.parentElement, ...surface.children];
  const leadsThere = near.some(
    (el) => el && (takesMouse(el) || getComputedStyle(el).cursor === "text") && el !== field,
  );
  return leadsThere && !surface.querySelector("form,label") ? surface : null;
}

/** The field out of sight that an element stands for. @param {Element} el */
function relayIn(el) {
  const relays = [...(rootOf(el) ?? el).querySelectorAll(RELAYS)].filter(surfaceOf);
  return relays.length === 1 ? /** @type {HTMLElement} */ (relays[0]) : null;
}

/** A terminal passes every key on, so no shortcut may be tried on it. @param {Element} field */
function isTerminal(field) {
  const surface = surfaceOf(field);
  const words = [field.getAttribute("aria-label"), surface?.className, surface?.parentElement?.className];
  return surface !== null && field.localName === "textarea" && /terminal/i.test(words.join());
}

/** Lets the page react. A frame that is not drawn gets no animation frames. */
function nextFrame() {
  return Promise.race([new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))), sleep(100)]);
}

/** @param {Element} field @param {string} key @param {number} keyCode @returns {boolean} whether the editor acted on it */
function offerKey(field, key, keyCode) {
  const letter = key.length === 1;
  const modifier = letter && { [/Mac/.test(navigator.platform) ? "metaKey" : "ctrlKey"]: true };
  const init = { key, code: letter ? "Key" + key.toUpperCase() : key, keyCode, ...modifier };
  const [down, up] = ["keydown", "keyup"].map(
    (type) => new KeyboardEvent(type, { ...init, bubbles: true, cancelable: true, composed: true }),
  );
  field.dispatchEvent(down);
  field.dispatchEvent(up);
  return down.defaultPrevented;
}

/** The real clipboard is never involved. @param {Element} field @param {string} type @param {DataTransfer} clipboardData */
function offerClipboard(field, type, clipboardData) {
  return !field.dispatchEvent(
    new ClipboardEvent(type, { clipboardData, bubbles: true, cancelable: true, composed: true }),
  );
}

/** All of an editor's text, as it would copy it. @param {HTMLElement} field @returns {Promise<string | null>} */
async function copiedText(field) {
  const before = focused();
  field.focus({ preventScroll: true });
  await nextFrame();
  const selected = offerKey(field, "a", 65);
  if (!selected && field.isContentEditable) getSelection()?.selectAllChildren(field);
  await nextFrame();
  const clipboard = new DataTransfer();
  offerClipboard(field, "copy", clipboard);
  const text = clipboard.types.includes("text/plain")
    ? clipboard.getData("text/plain")
    : selected && isTextField(field)
      ? field.value
      : null;
  // Left selected, the text would be replaced by the next key.
  if (!offerKey(field, "ArrowRight", 39) && field.isContentEditable && getSelection()?.rangeCount)
    getSelection()?.collapseToEnd();
  if (before !== field) before?.focus({ preventScroll: true });
  return text?.replace(/\r\n?/g, "\n") ?? null;
}

/** Whether an editor keeps room for lines that it does not draw. @param {HTMLElement} field */
function drawsOnlyPart(field) {
  const { paddingTop, paddingBottom } = getComputedStyle(field);
  return (
    parseFloat(paddingTop) + parseFloat(paddingBottom) > 200 ||
    [...field.children].some((line) => line.localName === "div" && !line.firstChild && line.clientHeight > 60)
  );
}

/** The whole text of the editor that is being read. @type {{el: Element, text: string} | null} */
let wholeText = null;

/** @param {number} id @returns {number} where an editor that may hold more than it draws shows its text, or 0 */
function partlyDrawnEditor(id) {
  syncWithHooks();
  const field = fieldFor(id);
  const surface = surfaceOf(field);
  const face = surface ?? field;
  const partly = surface
    ? field.localName !== "input" && !isTerminal(field)
    : field.isContentEditable && drawsOnlyPart(field);
  // A form around an editor is not that editor.
  const alone = element(id).getBoundingClientRect().height < face.getBoundingClientRect().height + 40;
  return partly && alone ? idOf(face) : 0;
}

/** Has scans list an editor's whole text in place of its lines. @param {number} id @returns {Promise<boolean>} whether it gave it */
async function fetchWholeText(id) {
  const text = await copiedText(fieldFor(id));
  wholeText = text === null ? null : { el: element(id), text };
  return wholeText !== null;
}

/** The lines that an editor draws. @param {HTMLElement} field */
function drawnText(field) {
  const scanner = new Scanner(
    { whole: true, words: "", hitTest: false, follow: false, selectors: [], pinned: [], share: 1 },
    field,
  );
  scanner.walk();
  return scanner.nodes
    .filter((node, i) => {
      const source = scanner.sources[i];
      return (
        source instanceof Text && !node.invisible && source.parentElement?.isContentEditable === field.isContentEditable
      );
    })
    .map(({ gap = "", text = "", preformatted }) => gap + (preformatted ? text : text.replace(/[ \t\r\n]+/g, " ")))
    .join("");
}

/** Whether an editor comes to hold exactly this text. @param {number} id @param {string} wanted */
async function editorTakes(id, wanted) {
  for (const delay of [0, 50, 200]) {
    await sleep(delay);
    await nextFrame();
    if (await editorHolds(element(id), wanted)) return true;
  }
  return false;
}

/** @param {HTMLElement} field @param {string} wanted */
async function editorHolds(field, wanted) {
  const copied = !field.isContentEditable || drawsOnlyPart(field) ? await copiedText(field) : null;
  if (copied !== null) return copied === wanted;
  if (wanted && isTextField(field) && field.value === wanted) return true;
  const drawing = field.isContentEditable ? field : (surfaceOf(field) ?? field.parentElement ?? field);
  // Markup has no last line break, and keeps spaces and empty lines open with other characters.
  /** @param {string} text */
  const plain = (text) =>
    text
      .replace(/[\u200b\ufeff]/g, "")
      .replaceAll("\u00a0", " ")
      .trimEnd();
  return plain(drawnText(/** @type {HTMLElement} */ (drawing))) === plain(wanted);
}

/**
 * Editors indent and close brackets as keys arrive, but take a paste as it is.
 * @param {number} id @param {string} text @param {boolean} asMarkup for those that drop empty lines from plain text
 * @returns {boolean} whether the editor took charge of it
 */
function pasteText(id, text, asMarkup) {
  const clipboard = new DataTransfer();
  clipboard.setData("text/plain", text);
  if (asMarkup) {
    const lines = text.split("\n").map((line) => {
      const paragraph = Object.assign(document.createElement("p"), { textContent: line });
      paragraph.style.whiteSpace = "pre-wrap";
      return paragraph.outerHTML;
    });
    clipboard.setData("text/html", lines.join(""));
  }
  return offerClipboard(element(id), "paste", clipboard);
}
