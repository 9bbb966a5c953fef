// Describes the form around a password field, so that Java can tell what it is for.

const FORM_FIELDS = "input:not([type=hidden]),textarea";
const FORM_BUTTONS = "button,input[type=submit],input[type=button],input[type=image],[role=button]";
const FORM_HEADINGS = "h1,h2,h3,h4,h5,h6,legend,[role=heading]";

/** @param {Element} outer @param {string} selector @returns {Element[]} */
function partsIn(outer, selector) {
  return [...(rootOf(outer) ?? outer).children, ...(rootOf(outer) ? outer.children : [])].flatMap((child) => [
    ...(child.matches(selector) ? [child] : []),
    ...partsIn(child, selector),
  ]);
}

/** @param {Element} el */
function wordsOn(el) {
  const value = el instanceof HTMLInputElement ? el.value || el.alt : "";
  return (value || el.textContent?.trim() || el.getAttribute("aria-label") || el.getAttribute("title") || "")
    .replace(/\s+/g, " ")
    .slice(0, 120);
}

/** The buttons that follow a field and do more than show its text, the one that sends first. @param {Element} outer @param {Element} field */
function buttonsAfter(outer, field) {
  const box = field.getBoundingClientRect();
  const buttons = partsIn(outer, FORM_BUTTONS).filter((button) => {
    const { top, left } = button.getBoundingClientRect();
    const inField = top < box.bottom && left < box.right;
    return isVisible(button) && !inField && !/^(show|hide|cancel|close|back|forgot)\b|^$/i.test(wordsOn(button));
  });
  /** @param {Element} button */
  const sends = (button) => Number(button.matches("[type=submit],[type=image]"));
  return buttons.sort((a, b) => sends(b) - sends(a));
}

/** A field's form or dialog. Without one, the smallest part of the page that has a button too. @param {Element} field */
function formOf(field) {
  let outer = drawnParent(field) ?? field;
  for (
    let next = drawnParent(outer);
    next && !outer.matches("form,dialog,[role=dialog],body");
    next = drawnParent(next)
  ) {
    // Some sites put the whole page into one form, or none.
    if (!closest(field, (el) => el.matches("form")) && buttonsAfter(outer, field).length > 0) break;
    outer = next;
  }
  return outer;
}

/** The headings within a form that come before a field, or else the last one before the form. @param {Element} form @param {Element} field */
function headingsOf(form, field) {
  const { top } = field.getBoundingClientRect();
  for (let outer = /** @type {Element | null} */ (form); outer; outer = drawnParent(outer)) {
    const above = partsIn(outer, FORM_HEADINGS).filter((el) => isVisible(el) && el.getBoundingClientRect().top < top);
    if (above.length > 0) return above.slice(outer === form ? -2 : -1).map(wordsOn);
  }
  return [];
}

/** @param {Element} el */
function describeInput(el) {
  const facts = fieldFacts(el);
  const password = passwordFields.has(el);
  return {
    type: password ? "password" : facts.type,
    words: `${facts.label} ${facts.placeholder ?? ""}`.slice(0, 200),
    names: `${facts.name ?? ""} ${facts.id ?? ""}`.slice(0, 200),
    autocomplete: facts.autocomplete ?? "",
    value: password ? "" : /** @type {HTMLInputElement} */ (el).value.slice(0, 300),
    visible: isVisible(el),
  };
}

/** @param {number} id a password field */
function formAround(id) {
  const field = element(id);
  const form = formOf(field);
  const owner = field instanceof HTMLInputElement ? field.form : null;
  const fields = [...new Set([...partsIn(form, FORM_FIELDS), ...(owner?.elements ?? [])])]
    .filter((el) => el.matches(FORM_FIELDS) && (isTextField(el) || el.matches("[type=date],[type=datetime-local]")))
    .slice(0, 200);
  const described = fields.map(describeInput);
  const attributes = ["id", "name", "class", "aria-label"].map((name) => form.getAttribute(name) ?? "");
  const action =
    owner
      ?.getAttribute("action")
      ?.replace(/[?#].*/, "")
      .split("/")
      .pop() ?? "";
  return {
    own: describeInput(field),
    others: described.filter((_, i) => fields[i] !== field),
    ids: fields.filter((el) => el !== field && isVisible(el)).map(idOf),
    passwordsBefore: described.filter(
      (each, i) => i < fields.indexOf(field) && each.type === "password" && each.visible,
    ).length,
    buttons: buttonsAfter(form, field).slice(0, 10).map(wordsOn),
    headings: headingsOf(form, field).join(" "),
    hints: [action, ...attributes, ...partsIn(form, "a,label").slice(0, 40).map(wordsOn)].join(" "),
  };
}
