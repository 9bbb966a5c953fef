// What a take-over needs to know of the page.

/** A field that the owner types in. @param {number} id or 0 for what has the focus */
function typedField(id) {
  labelIndex = null;
  syncWithHooks();
  const el = id ? element(id) : (focused() ?? document.documentElement);
  const where = { element: idOf(el), origin: self.origin, frame: FRAME_TAGS.has(el.localName) };
  if (!isTextField(el)) return where;
  return {
    ...fieldFacts(el),
    ...where,
    value: el.value,
    start: el.selectionStart ?? undefined,
    end: el.selectionEnd ?? undefined,
    // One character of a code, whose next goes into the box beside it.
    box: el.maxLength === 1 || (isNarrow(el) && rowOf(el).length >= 4),
  };
}

/** The options of the drop-down at a point, or where that point lies in a frame. @param {number} x @param {number} y */
function nativeListAt(x, y) {
  const el = topAt(x, y);
  if (el instanceof HTMLSelectElement && !el.multiple && el.size <= 1 && !isDisabled(el)) {
    const options = [...el.options].slice(0, 5000).map((option) => ({
      label: option.label.slice(0, 200),
      selected: option.selected,
      disabled: option.matches(":disabled") || option.hidden,
    }));
    return options.length > 0 ? { element: idOf(el), options } : {};
  }
  if (!el || !FRAME_TAGS.has(el.localName)) return {};
  const frame = placementOf(/** @type {HTMLElement} */ (el));
  return { element: idOf(el), x: (x - frame.x) / frame.scaleX, y: (y - frame.y) / frame.scaleY };
}
