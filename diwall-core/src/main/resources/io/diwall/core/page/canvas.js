// Runs in the page's own world, like hooks.js. It notes the words that are drawn on each canvas,
// and where, since no scan can read them afterwards.
{
  const MAX_TEXTS = 10_000;
  const { apply } = Reflect;
  const { addEventListener: listen, dispatchEvent: dispatch } = EventTarget.prototype;
  const [Carrier, line, stringify] = [FocusEvent, performance, JSON.stringify];
  const Note = CustomEvent;
  /** @type {WeakMap<object, Map<string, [string, ...Box]>>} */
  const drawn = new WeakMap();
  /** @type {Set<HTMLCanvasElement>} */
  const changed = new Set();

  /** @param {CanvasRenderingContext2D} context @param {Box} box @returns {Box} in the canvas's own pixels */
  const placed = (context, [left, top, right, bottom]) => {
    const { a, b, c, d, e, f } = context.getTransform();
    const xs = [a * left + c * top, a * right + c * top, a * left + c * bottom, a * right + c * bottom];
    const ys = [b * left + d * top, b * right + d * top, b * left + d * bottom, b * right + d * bottom];
    return [Math.min(...xs) + e, Math.min(...ys) + f, Math.max(...xs) + e, Math.max(...ys) + f];
  };

  /** @param {CanvasRenderingContext2D} context */
  const textsOf = ({ canvas }) => {
    if (canvas instanceof HTMLCanvasElement && (canvas.isConnected || changed.size < 100)) changed.add(canvas);
    const texts = drawn.get(canvas) ?? new Map();
    drawn.set(canvas, texts);
    return texts;
  };

  /** @param {CanvasRenderingContext2D} context @param {string} text @param {Box} box */
  const note = (context, text, box) => {
    const texts = textsOf(context);
    const key = text + box.join();
    texts.delete(key);
    texts.set(key, [text, ...box]);
    if (texts.size > MAX_TEXTS) texts.delete(texts.keys().next().value);
  };

  /** @type {Record<string, (context: CanvasRenderingContext2D, args: never[]) => void>} */
  const watchers = {
    fillText(context, [text, x, y]) {
      const size = context.measureText(text);
      const shadow = Math.abs(context.shadowOffsetX) + Math.abs(context.shadowOffsetY) + 2 * context.shadowBlur;
      const [left, top, right, bottom] = placed(context, [
        +x - size.actualBoundingBoxLeft,
        +y - Math.max(size.fontBoundingBoxAscent, size.actualBoundingBoxAscent),
        +x + size.actualBoundingBoxRight,
        +y + Math.max(size.fontBoundingBoxDescent, size.actualBoundingBoxDescent),
      ]);
      if (isFinite(left + top))
        note(context, String(text), [left - shadow, top - shadow, right + shadow, bottom + shadow]);
    },
    clearRect(context, [x, y, width, height]) {
      if (!drawn.get(context.canvas)?.size) return;
      const [left, top, right, bottom] = placed(context, [+x, +y, +x + +width, +y + +height]);
      const whole = left <= 0 && top <= 0 && right >= context.canvas.width && bottom >= context.canvas.height;
      if (whole) textsOf(context).clear();
    },
    // Words that come from another canvas may be anywhere in the copy.
    drawImage(context, [source, ...place]) {
      const texts = drawn.get(source);
      if (!texts?.size) return;
      const size = /** @type {HTMLCanvasElement} */ (source);
      const [x, y, width = size.width, height = size.height] = /** @type {number[]} */ (place.slice(-4));
      const words = [...texts.values()].map(([text]) => text).join("");
      note(context, words.slice(-100_000), placed(context, [x, y, x + width, y + height]));
    },
  };
  watchers.strokeText = watchers.fillText;

  for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
    const methods = /** @type {Record<string, () => void>} */ (/** @type {unknown} */ (prototype));
    for (const [name, watcher] of Object.entries(watchers)) {
      methods[name] = new Proxy(methods[name], {
        apply(draw, context, args) {
          apply(draw, context, args);
          watcher(context, /** @type {never[]} */ (args));
        },
      });
    }
  }

  apply(listen, line, [
    CHANNEL + ":ask",
    () => {
      for (const relatedTarget of changed) {
        const detail = stringify([...(drawn.get(relatedTarget)?.values() ?? [])]);
        apply(dispatch, line, [new Carrier(CHANNEL + ":canvas", { relatedTarget })]);
        apply(dispatch, line, [new Note(CHANNEL + ":words", { detail })]);
      }
      changed.clear();
    },
  ]);
}
