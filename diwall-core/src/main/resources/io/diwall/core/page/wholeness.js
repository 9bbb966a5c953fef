// Leaves no piece of a secret, in fields and in selections. hooks.js passes input events on
// before the page sees them, so a piece is gone before anything can echo or send it.

/** @typedef {[start: number, end: number]} Interval */

/**
 * Fields that hold a secret. One that is a secret as a whole has a row: all that empties with it.
 * @type {Map<HTMLElement, {value: string, secrets: Interval[], row: HTMLElement[]}>}
 */
const guardedFields = new Map();
/**
 * Editors that hold a secret, by the element that takes their keys. The secrets are intervals of the
 * value, which is what they drew before the step. Those that they have ever drawn are held.
 * @type {Map<HTMLElement, {area: Element, value: string, secrets: Interval[], held: Set<string>, keysSent: number}>}
 */
const guardedEditors = new Map();

/** Editors whose history holds a piece of a secret, with the area that each draws. @type {Map<HTMLElement, Element>} */
const emptiedEditors = new Map();
/** Those editors as the step found them, until it types there. @type {Map<HTMLElement, string>} */
const untouchedEditors = new Map();

/** Fields that have lost a secret, a piece of which undoing could bring back. @type {WeakSet<Element>} */
const onceGuarded = new WeakSet();
/** @type {Range[]} */
let hiddenRanges = [];
/** The field that a key is about to change, as it still is. @type {{el: HTMLInputElement | HTMLTextAreaElement, value: string, selected: Interval} | null} */
let edit = null;
/** Lists with a hidden option, which typing would search. @type {WeakSet<Element>} */
const guardedLists = new WeakSet();
/** What Java is told after the step. @type {{emptied?: boolean, refused?: boolean, caretMoved?: boolean, copied?: string}} */
let mended = {};
let stepUnderWay = { keysOfModel: false, mayPaste: "" };
/** Whether the step has pressed Control, Alt or Meta. */
let chord = false;

/** @param {string} text */
function lettersOf(text) {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** @param {HTMLElement} el @param {Interval[]} secrets @param {HTMLElement[]} row */
function guardField(el, secrets, row) {
  const value = shownValue(el);
  if (value === "") return;
  guardedFields.set(el, { value, secrets, row });
  onceGuarded.add(el);
}

/** The element whose keys edit a text, and the area that it edits. @param {Node} node @returns {[HTMLElement, Element] | null} */
function editorOf(node) {
  const host = closest(node, isEditor);
  if (host) return [/** @type {HTMLElement} */ (host), host];
  for (const field of /** @type {ParentNode} */ (node.getRootNode()).querySelectorAll(RELAYS)) {
    const surface = field.localName !== "input" && !isTerminal(field) && surfaceOf(field);
    if (surface && encloses(surface, node)) return [/** @type {HTMLElement} */ (field), surface];
  }
  const keys = focused();
  if (!keys || !inspectField(0).relay) return null;
  let area = drawnParent(keys);
  for (let level = 0; area && level < 3; area = drawnParent(area), level++) {
    if (area !== document.body && encloses(area, node)) return [keys, area];
  }
  return null;
}

/** The text of an area with its line breaks, or a range of it. @param {Element} area @param {Range} [range] */
function linesOf(area, range) {
  let text = "";
  const walker = document.createTreeWalker(area, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (range && !range.intersectsNode(node)) continue;
    if (node instanceof Text) {
      const end = node === range?.endContainer ? range.endOffset : undefined;
      text += node.data.slice(node === range?.startContainer ? range.startOffset : 0, end);
    } else if (text && /^(br|div|p|li|pre|h\d|tr|blockquote)$/.test(/** @type {Element} */ (node).localName)) {
      text += "\n";
    }
  }
  return text;
}

/**
 * Takes what the guards found in the last scan.
 * @param {{id: number, length: number, whole: boolean, secrets: Interval[]}[]} fields
 * @param {{first: number, start: number, last: number, end: number, secret: boolean}[]} texts
 * @param {{replacesAll: boolean, keysOfModel: boolean, mayPaste: string}} step
 */
function guardSecrets(fields, texts, step) {
  mended = {};
  stepUnderWay = step;
  chord = false;
  untouchedEditors.clear();
  for (const [keys, area] of emptiedEditors) {
    if (!keys.isConnected) emptiedEditors.delete(keys);
    else if (!step.replacesAll) untouchedEditors.set(keys, lettersOf(linesOf(area)));
  }
  for (const { id, length, whole, secrets } of fields) {
    const el = nodesById.get(id)?.deref();
    if (el instanceof HTMLSelectElement) guardedLists.add(el);
    if (!(el instanceof HTMLElement) || !isTextField(el) || guardedFields.get(el)?.row.length) continue;
    if (whole) guardField(el, [[0, el.value.length]], el.maxLength === 1 ? [el, ...rowOf(el)] : [el]);
    else if (el.value.length === length) guardField(el, secrets, []);
  }
  hiddenRanges = [];
  for (const [keys, guard] of guardedEditors) {
    if (!keys.isConnected || !mayHoldMore(keys)) guardedEditors.delete(keys);
    else Object.assign(guard, { value: linesOf(guard.area), secrets: [], keysSent: 0 });
  }
  for (const { first, start, last, end, secret } of texts) {
    const [from, to] = [nodesById.get(first)?.deref(), nodesById.get(last)?.deref()];
    if (!(from instanceof Text && to instanceof Text) || start > from.length || end > to.length) continue;
    const range = new Range();
    range.setStart(from, start);
    range.setEnd(to, end);
    hiddenRanges.push(range);
    const [keys, area] = (secret && !step.replacesAll && editorOf(from)) || [];
    if (!keys || !area) continue;
    const guard = guardedEditors.get(keys) ?? { area, value: linesOf(area), secrets: [], held: new Set(), keysSent: 0 };
    const whole = linesOf(area, range);
    for (let at = guard.value.indexOf(whole); whole && at >= 0; at = guard.value.indexOf(whole, at + whole.length))
      guard.secrets.push([at, at + whole.length]);
    guard.held.add(whole);
    guardedEditors.set(keys, guard);
  }
}

/** @param {HTMLElement} el @param {string} value */
function rewrite(el, value) {
  if (isTextField(el)) el.value = value;
  else el.textContent = value;
}

/** @param {HTMLElement} el */
function empty(el) {
  guardedFields.delete(el);
  if (shownValue(el) === "") return;
  rewrite(el, "");
  announceChange(el);
}

/** The interval of a text that another differs from. @param {string} before @param {string} after @returns {Interval} */
function difference(before, after) {
  let start = 0;
  let kept = 0;
  while (start < before.length && before[start] === after[start]) start++;
  while (kept < Math.min(before.length, after.length) - start && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return [start, before.length - kept];
}

/** The interval of a text that a page's own change has replaced. @param {string} before @param {string} after @returns {Interval} */
function changedIn(before, after) {
  const [start, end] = difference(before, after);
  const kept = before.length - end;
  // A new token, a hash and the same value regrouped are no pieces, whatever they start with.
  const renewed = Math.min(end, after.length - kept) - start >= 8;
  const regrouped = after.length >= before.length && lettersOf(before) === lettersOf(after);
  return renewed || regrouped ? [0, before.length] : [start, end];
}

/** Whether a change leaves some of a secret. A short one is recognised only as a word, so it cannot grow either. @param {Interval} change @param {Interval} secret */
function cuts([from, to], [start, end]) {
  const touches = end - start < 8 ? from <= end && to >= start : from < end && to > start;
  return touches && (from > start || to < end);
}

/**
 * Takes out what is left of each secret that a change has cut.
 * @param {HTMLElement} el @param {Interval} change where the old value was changed
 * @returns {boolean} whether it did
 */
function mend(el, change) {
  const guard = guardedFields.get(el);
  if (!guard) return false;
  const now = shownValue(el);
  const [from, to] = change;
  const growth = now.length - guard.value.length;
  const replaced = from === 0 && to === guard.value.length;
  guardedFields.delete(el);
  if (guard.row.length > 0) {
    if (replaced && guard.row.length === 1) return false;
    for (const box of guard.row) if (box !== el) empty(box);
    rewrite(el, "");
    return (mended.emptied = true);
  }
  const cut = guard.secrets.filter((secret) => cuts(change, secret));
  const start = Math.min(from, ...cut.map((secret) => secret[0]));
  const end = Math.max(to, ...cut.map((secret) => secret[1]));
  if (cut.length > 0) rewrite(el, now.slice(0, start) + now.slice(from, to + growth) + now.slice(end + growth));
  const shift = shownValue(el).length - guard.value.length;
  /** @type {Interval[]} */
  const rest = guard.secrets.flatMap(([a, b]) => (b <= start ? [[a, b]] : a >= end ? [[a + shift, b + shift]] : []));
  if (rest.length > 0) guardField(el, rest, []);
  const surface = cut.length > 0 && surfaceOf(el);
  if (surface) emptiedEditors.set(el, surface);
  mended.emptied ||= cut.length > 0;
  return cut.length > 0;
}

/** @returns {HTMLElement[]} the editors that draw a piece of a secret */
function cutEditors() {
  return [...guardedEditors].flatMap(([keys, { area, value, secrets, keysSent }]) => {
    const now = secrets.length > 0 ? linesOf(area) : value;
    if (now === value) return [];
    // A space or a line break that a key put there is no regrouping: more of them would carry a piece away.
    const [from, to] = (keysSent > 0 && now.length > value.length ? difference : changedIn)(value, now);
    // One letter that is left may be the first of what was typed over the secret.
    const cut = secrets.some(
      ([start, end]) =>
        cuts([from, to], [start, end]) &&
        now.split(value.slice(start, end)).length < value.split(value.slice(start, end)).length &&
        Math.max(0, from - start) + Math.max(0, end - to) > 1,
    );
    return cut ? [keys] : [];
  });
}

/**
 * Editors that have got letters back without being typed into, as from their Undo button. The letters are not
 * compared with the secret, which would confirm a guess.
 */
function restoredEditors() {
  return [...untouchedEditors].flatMap(([keys, before]) => {
    let at = 0;
    const now = lettersOf(linesOf(emptiedEditors.get(keys) ?? keys));
    for (const letter of before) if (now.startsWith(letter, at)) at += letter.length;
    return at < now.length ? [keys] : [];
  });
}

/** Whether an editor may hold lines that it does not draw. @param {HTMLElement} keys */
function mayHoldMore(keys) {
  return keys.isContentEditable ? drawsOnlyPart(keys) : !isTerminal(keys);
}

/**
 * Whether keys have cut a secret in lines that an editor did not draw before and after them. The whole text
 * is asked only if it must be, since that moves the caret. It is not searched for pieces, which could be guesses.
 * @param {HTMLElement} keys @returns {Promise<boolean>}
 */
async function cutOutOfSight(keys) {
  const guard = guardedEditors.get(keys);
  if (!guard?.keysSent || !(mayHoldMore(keys) || guard.secrets.length < guard.held.size)) return false;
  const { value, held, keysSent } = guard;
  const now = linesOf(guard.area);
  const missing = [...held].filter((secret) => !now.includes(secret));
  const [from, to] = difference(value, now);
  // An editor draws the place that it edits, so one that draws nothing new has edited what was in view.
  if (now.length - value.length + to - from <= keysSent) {
    for (const secret of missing) if (value.includes(secret)) held.delete(secret);
    return false;
  }
  if (missing.length === 0) return false;
  const whole = (await copiedText(keys)) ?? "";
  mended.caretMoved = true;
  // A drawn line break may only be where a long line wraps.
  return missing.some(
    (secret) => !new RegExp(secret.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replace(/\s+/g, "\\s*")).test(whole),
  );
}

/** Counts a key that can change the editor in focus. @param {HTMLElement} el @param {string} key */
function countKey(el, key) {
  const guard = guardedEditors.get(el);
  if (guard && !/^(Page\w+|Home|End|Escape|Shift|Control|Alt|Meta)$/.test(key) && !(key.startsWith("Arrow") && !chord))
    guard.keysSent++;
}

/** A selection that cuts into a secret grows to hold all of it. */
function widenSelection() {
  const el = focused();
  const guard = el && guardedFields.get(el);
  if (guard && isTextField(el) && el.selectionStart !== el.selectionEnd) {
    for (const [start, end] of guard.secrets) {
      const [from, to] = [el.selectionStart ?? 0, el.selectionEnd ?? 0];
      if (from < end && to > start && (from > start || to < end))
        el.setSelectionRange(Math.min(from, start), Math.max(to, end));
    }
  }
  for (const [selected, hidden] of selectedHidden()) {
    if (selected.compareBoundaryPoints(Range.START_TO_START, hidden) > 0)
      selected.setStart(hidden.startContainer, hidden.startOffset);
    if (selected.compareBoundaryPoints(Range.END_TO_END, hidden) < 0)
      selected.setEnd(hidden.endContainer, hidden.endOffset);
  }
}

/** @returns {[selected: Range, hidden: Range][]} */
function selectedHidden() {
  return hiddenRanges.flatMap((hidden) => {
    const root = /** @type {Document} */ (hidden.startContainer.getRootNode());
    const selection = root.getSelection?.();
    const selected = selection?.rangeCount && selection.getRangeAt(0);
    const overlaps =
      selected &&
      !selected.collapsed &&
      selected.startContainer.getRootNode() === root &&
      selected.compareBoundaryPoints(Range.END_TO_START, hidden) < 0 &&
      selected.compareBoundaryPoints(Range.START_TO_END, hidden) > 0;
    return overlaps ? [/** @type {[Range, Range]} */ ([selected, hidden])] : [];
  });
}

/** Mends what the page's scripts have cut, whose changes come with no event. */
function mendAll() {
  for (const [el, { value }] of [...guardedFields]) {
    const now = shownValue(el);
    if (!el.isConnected || now === value) {
      if (!el.isConnected) guardedFields.delete(el);
    } else if (mend(el, changedIn(value, now))) {
      announceChange(el);
    }
  }
  widenSelection();
}

/** A key's change goes by the caret: comparing the texts would tell whether a guess was right. */
function mendEdit() {
  if (!edit) return;
  const { el, value, selected } = edit;
  edit = null;
  const removed = value.length - el.value.length;
  const caret = el.selectionStart ?? value.length - removed;
  mend(el, selected[0] === selected[1] && removed > 0 ? [caret, caret + removed] : selected);
}

/** Whether an event would move hidden text, or search it. @param {string} type @param {string} detail @param {HTMLElement | null} el */
function reachesHidden(type, detail, el) {
  const field = el && isTextField(el) ? el : null;
  const selectsHidden = () =>
    selectedHidden().length > 0 || (field !== null && guardedFields.has(field) && hasSelection(field));
  if (type === "dragstart") return selectsHidden();
  if (!stepUnderWay.keysOfModel) return false;
  if (type === "paste") return detail.trim().replace(/\s+/g, " ") !== stepUnderWay.mayPaste;
  if (type === "keydown") return el !== null && guardedLists.has(el) && [...detail].length === 1;
  if (type !== "copy" && type !== "cut") return false;
  const selected = field
    ? field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? undefined)
    : String(getSelection());
  mended.copied = selectsHidden() ? "" : selected.trim().replace(/\s+/g, " ");
  return selectsHidden();
}

/** @param {string} type @param {string} detail its input type, key or pasted text @returns {boolean} whether the event may go on */
function allows(type, detail) {
  if (type === "input") mendEdit();
  edit = null;
  mendAll();
  const el = focused();
  if (reachesHidden(type, detail, el)) return !(mended.refused = true);
  if (type === "keydown") chord ||= /^(Control|Alt|Meta)$/.test(detail);
  // An editor keeps a history of its own, and acts on the key itself.
  const undoes = type === "keydown" ? chord && /^[zyu]$/i.test(detail) : detail.startsWith("history");
  if (undoes && el && emptiedEditors.has(el)) return !(mended.refused = true);
  if (el && !chord && /^(keydown|beforeinput)$/.test(type)) untouchedEditors.delete(el);
  if (el && type === "paste") untouchedEditors.delete(el);
  if (el && (type === "keydown" || (type === "beforeinput" && !guardedEditors.get(el)?.keysSent))) countKey(el, detail);
  if (type === "beforeinput" && el && isTextField(el)) {
    // Undoing follows the page's history, whichever field has the focus, and mendAll sees to the others.
    if (detail.startsWith("history")) return !onceGuarded.has(el);
    // A drop lands where the mouse is, and some types of field do not tell their caret.
    const at = detail === "insertFromDrop" ? null : el.selectionStart;
    if (at !== null && guardedFields.has(el)) edit = { el, value: el.value, selected: [at, el.selectionEnd ?? at] };
  }
  // An editor must see its own change, but nothing that could send the piece.
  return /^(input|selectionchange)$/.test(type) || cutEditors().length + restoredEditors().length === 0;
}

/** @param {HTMLInputElement | HTMLTextAreaElement} el */
function hasSelection(el) {
  return el.selectionStart !== el.selectionEnd;
}

performance.addEventListener(CHANNEL + ":input", (event) => {
  const [type, ...detail] = /** @type {CustomEvent<string>} */ (event).detail.split(" ");
  if (!allows(type, detail.join(" "))) event.preventDefault();
});

/** Says what was mended since the last call, and which editors Java must clear by their own keys. */
async function keepWhole() {
  mendAll();
  if (guardedEditors.size + untouchedEditors.size > 0) await nextFrame();
  const editors = [...new Set([...cutEditors(), ...restoredEditors()])];
  untouchedEditors.clear();
  for (const keys of [...guardedEditors.keys()]) {
    if (!editors.includes(keys) && (await cutOutOfSight(keys))) editors.push(keys);
  }
  for (const keys of editors) {
    emptiedEditors.set(keys, guardedEditors.get(keys)?.area ?? emptiedEditors.get(keys) ?? keys);
    guardedEditors.delete(keys);
  }
  for (const guard of guardedEditors.values()) guard.secrets = [];
  chord = false;
  const news = { ...mended, editors: editors.map(idOf), hasHistory: emptiedEditors.size > 0 };
  mended = {};
  stepUnderWay = { keysOfModel: false, mayPaste: "" };
  return news;
}
