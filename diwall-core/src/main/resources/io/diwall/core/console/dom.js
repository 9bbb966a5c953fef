// Building the page. Whatever comes from a session goes in as text, never as markup.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, unknown>} properties @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const el = document.createElement(tag);
  Object.assign(el, properties);
  el.append(...children);
  return el;
}

/** @param {string} label @param {() => unknown} onclick */
export function button(label, onclick, className = "") {
  return make("button", { type: "button", className, onclick }, label);
}

/** Leaves equal text alone, which a screen reader would read again. @param {string} id @param {string} text */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Rebuilds a part only when what it shows has changed, so that focus and half-written notes stay.
 * @param {string} id @param {unknown} shows @param {() => Node[]} build @returns {boolean} whether it did
 */
export function draw(id, shows, build) {
  const key = JSON.stringify(shows ?? null);
  if (drawn.get(byId(id)) === key) return false;
  drawn.set(byId(id), key);
  byId(id).replaceChildren(...build());
  return true;
}
