// Types a secret as a person would, without letting it leave this document: the keys are events of
// our own, since the browser would send real ones to whichever frame has the focus by then.

/** Focuses a field. A page may then put another one in its place. @param {number} id */
async function focusForSecret(id) {
  const el = element(id);
  const place = boxOf(el.getBoundingClientRect());
  el.focus();
  await sleep(0);
  const now = focused();
  const replaced =
    now && isTextField(now) && !isVisible(el) && hasArea(overlap(place, boxOf(now.getBoundingClientRect())));
  return idOf(replaced ? now : el);
}

/** Where a secret may go. @param {number} id */
function fitOf(id) {
  const el = element(id);
  const { name, label, placeholder } = fieldFacts(el);
  const singleLine = el instanceof HTMLInputElement;
  return {
    singleLine,
    password: singleLine && passwordFields.has(el),
    // Sites mark ordinary fields as new passwords, only to keep browsers from filling them in.
    expectsPassword:
      singleLine && (/\bcurrent-password\b/.test(el.autocomplete) || passwordNames.has(el.name || el.id)),
    search:
      el.matches("[type=search],[role=searchbox],[inputmode=search],[enterkeyhint=search]") ||
      closest(el, (outer) => outer.matches("search,[role=search]")) !== null ||
      /^(q|s|query|keywords?)$/i.test(name ?? "") ||
      /(?<!re)search|recherch|\bsuch(e|en|begriff)\b|\bb[uú]s(car|queda)|\bcerca|zoek|pesquis|szukaj/i.test(
        `${name} ${label} ${placeholder}`,
      ),
  };
}

/** @param {Element} outer @returns {HTMLInputElement[]} */
function inputsIn(outer) {
  return [...(rootOf(outer) ?? outer).children].flatMap((child) =>
    child instanceof HTMLInputElement ? [child] : inputsIn(child),
  );
}

/** The fields as wide as this one that stand with it, if they can be the boxes of a code. @param {HTMLElement} el */
function rowOf(el) {
  if (!(el instanceof HTMLInputElement)) return [];
  const own = el.getBoundingClientRect();
  /** @param {HTMLInputElement} box */
  const isAlike = (box) => {
    const { top, width } = box.getBoundingClientRect();
    const inLine = Math.abs(top - own.top) < 4 || (box.maxLength === 1 && el.maxLength === 1);
    return isTextField(box) && isVisible(box) && inLine && Math.abs(width - own.width) < 0.2 * own.width + 2;
  };
  /** @type {HTMLInputElement[]} */
  let row = [];
  let outer = drawnParent(el);
  for (let level = 0; outer && level < 5 && outer.childElementCount < 50; outer = drawnParent(outer), level++) {
    const boxes = inputsIn(outer).filter(isAlike);
    if (boxes.length > row.length) row = boxes;
  }
  return row;
}

/** How a value is spread over the fields from this one on. @param {HTMLElement} el @param {string} value */
function partsOf(el, value) {
  const row = rowOf(el);
  const boxes = row.slice(row.indexOf(/** @type {HTMLInputElement} */ (el)));
  if (boxes.length >= 4 && boxes.length === value.length) return [...value];
  const parts = [];
  let at = 0;
  for (const box of boxes) {
    if (at < value.length && box.maxLength > 0) parts.push(value.slice(at, (at += box.maxLength)));
  }
  return at >= value.length && boxes[0].maxLength <= 4 ? parts : [value];
}

/** @param {HTMLElement} el @param {string} type @param {string} key @returns {boolean} whether the page let it pass */
function sendKey(el, type, key) {
  const upper = key.toUpperCase();
  const code = /\d/.test(key) ? "Digit" + key : /[a-z]/i.test(key) ? "Key" + upper : "";
  const keyCode = type === "keypress" ? key.charCodeAt(0) : code ? upper.charCodeAt(0) : 0;
  const charCode = type === "keypress" ? keyCode : 0;
  const how = { bubbles: true, cancelable: true, composed: true, shiftKey: key !== key.toLowerCase() };
  return el.dispatchEvent(new KeyboardEvent(type, { key, code, keyCode, which: keyCode, charCode, ...how }));
}

/**
 * Sends the keys of a text. The text itself goes in at once, so that the field never holds a start of it.
 * @param {HTMLElement} el @param {string} text @returns {boolean} whether the field kept the focus
 */
function keyIn(el, text) {
  const keys = [...text];
  let passed = true;
  keys.forEach((key, i) => {
    passed = sendKey(el, "keydown", key) && sendKey(el, "keypress", key) && passed;
    if (i < keys.length - 1) sendKey(el, "keyup", key);
  });
  // A page that stops the keys has either taken them itself or refused them.
  if (passed) {
    const how = { bubbles: true, cancelable: true, composed: true, inputType: "insertText", data: text };
    if (el.dispatchEvent(new InputEvent("beforeinput", how))) {
      if (!hasFocus(el)) return false;
      document.execCommand("insertText", false, text);
    }
  }
  sendKey(el, "keyup", keys.at(-1) ?? "");
  return true;
}

/** @param {HTMLElement} el @param {string} text @param {boolean} keyByKey @returns {Promise<boolean>} */
async function enter(el, text, keyByKey) {
  secretFields.add(el);
  guardedFields.delete(el);
  if (!takeFocus(el)) return false;
  for (const stretch of keyByKey ? [...text] : [text]) if (!keyIn(el, stretch)) return false;
  // Frameworks write a field's value back, or move the focus on, a moment later.
  await sleep(15);
  return true;
}

/**
 * Types into the document whose origin was checked, and reads the field back.
 * @param {number} id @param {string} origin @param {string} value
 * @param {boolean} isCode a page may send a code and clear its fields as soon as it is complete
 * @returns {Promise<string>} an empty string, or why the value is not in the field, which is then empty
 */
async function typeSecret(id, origin, value, isCode) {
  let el = element(id);
  if (self.origin !== origin) throw GONE;
  const parts = partsOf(el, value);
  if (isTextField(el) && el.maxLength > 0 && el.maxLength < parts[0].length) return "short";
  const first = rowOf(el).indexOf(/** @type {HTMLInputElement} */ (el));
  /** @type {HTMLElement[]} */
  const filled = [];
  /** @param {string} problem */
  const giveUp = (problem) => {
    for (const field of filled) empty(field);
    return problem;
  };
  for (const [i, part] of parts.entries()) {
    // A page can make its boxes anew at each key, so the row is looked up again.
    if (i > 0) el = rowOf(el.isConnected ? el : (focused() ?? el))[first + i];
    if (!el) return giveUp("focus");
    filled.push(el);
    if (!(await enter(el, part, false))) return giveUp("focus");
    const mayBeSent = isCode && i === parts.length - 1;
    // Some pages wipe what arrives faster than a person types.
    if (el.isConnected && shownValue(el).trim() === "" && !mayBeSent && !(await enter(el, part, true)))
      return giveUp("focus");
    const held = el.isConnected ? shownValue(el).trim() : part;
    if (held === "" && !mayBeSent) return giveUp("refused");
    const altered =
      passwordFields.has(el) && !isCode && held !== part.trim() && held.toLowerCase() === part.trim().toLowerCase();
    if (held !== "" && (altered || isPieceOf(held, part))) return giveUp("cut");
  }
  if (filled.every((field) => field.isConnected && shownValue(field) === "")) return "cleared";
  for (const field of filled) guardField(field, [[0, shownValue(field).length]], filled);
  return "";
}

/** Whether a field kept only some of a text. One that reformats it, or draws dots for it, kept all. @param {string} held @param {string} text */
function isPieceOf(held, text) {
  const [kept, whole] = [lettersOf(held), lettersOf(text)];
  if (kept === whole) return held.replace(/[\s-]/g, "").length < text.replace(/[\s-]/g, "").length;
  let at = 0;
  for (const letter of whole) if (letter === kept[at]) at++;
  return kept !== "" && at === kept.length && held.length < text.length;
}
