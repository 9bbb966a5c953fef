// Runs in the page's own world before its scripts. It notes what an isolated world cannot see,
// shadow roots as they are attached and click handlers, and hands them over when asked.
{
  /** @type {WeakRef<EventTarget>[]} */
  let seen = [];
  const { apply } = Reflect;
  const { addEventListener: listen, dispatchEvent: dispatch } = EventTarget.prototype;
  const [Carrier, Ref, line] = [FocusEvent, WeakRef, performance];

  /** @param {EventTarget} target */
  const note = (target) => {
    if (seen.length >= 100_000) seen = seen.filter((ref) => ref.deref()).slice(-50_000);
    seen[seen.length] = new Ref(target);
  };

  Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
    apply(attach, host, args) {
      const root = apply(attach, host, args);
      note(root);
      return root;
    },
  });

  EventTarget.prototype.addEventListener = new Proxy(listen, {
    apply(add, target, args) {
      const type = args[0];
      if (
        (type === "click" || type === "mousedown" || type === "pointerdown" || type === "dblclick") &&
        target instanceof Element
      )
        note(target);
      return apply(add, target, args);
    },
  });

  const onclick = Object.getOwnPropertyDescriptor(HTMLElement.prototype, "onclick");
  if (onclick?.set) {
    const set = new Proxy(onclick.set, {
      apply(assign, target, args) {
        if (args[0]) note(target);
        return apply(assign, target, args);
      },
    });
    Object.defineProperty(HTMLElement.prototype, "onclick", { ...onclick, set });
  }

  // These listeners come before any of the page's, so wholeness.js has its say first.
  const Notice = CustomEvent;
  for (const type of "beforeinput input keydown keyup pointerup selectionchange copy cut paste dragstart submit".split(
    " ",
  )) {
    /** @param {Event} event */
    const passOn = (event) => {
      const { inputType, key, clipboardData } = /** @type {InputEvent & KeyboardEvent & ClipboardEvent} */ (event);
      const detail = `${type} ${inputType ?? key ?? clipboardData?.getData("text/plain")}`;
      if (!event.isTrusted || apply(dispatch, line, [new Notice(CHANNEL + ":input", { detail, cancelable: true })]))
        return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    apply(listen, window, [type, passOn, true]);
  }

  // An event on a node would hide a closed root behind its host; one on `performance` does not.
  apply(listen, line, [
    CHANNEL + ":ask",
    () => {
      const refs = seen;
      seen = [];
      for (let i = 0; i < refs.length; i++) {
        const relatedTarget = refs[i].deref();
        if (relatedTarget) apply(dispatch, line, [new Carrier(CHANNEL + ":give", { relatedTarget })]);
      }
    },
  ]);
}
