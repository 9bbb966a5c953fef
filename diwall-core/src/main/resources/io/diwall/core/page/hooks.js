// Runs in the page's own world before its scripts. It notes what an isolated world cannot see,
// shadow roots as they are attached and mouse handlers, and hands them over when asked.
{
  /** @type {[WeakRef<EventTarget>, number][]} */
  let seen = [];
  const { apply } = Reflect;
  const { addEventListener: listen, dispatchEvent: dispatch } = EventTarget.prototype;
  const [Carrier, Ref, line] = [FocusEvent, WeakRef, performance];

  /** The bits of registry.js. @type {Record<string, number>} */
  const KINDS = Object.assign(Object.create(null), {
    click: 1,
    mousedown: 1,
    pointerdown: 1,
    dblclick: 1,
    mouseup: 2,
    pointerup: 2,
    contextmenu: 2,
    drop: 4,
    dragover: 4,
    wheel: 8,
    mousewheel: 8,
    animationiteration: 16,
    input: 32,
  });

  /** @param {EventTarget} target @param {number} kind */
  const note = (target, kind) => {
    if (seen.length >= 100_000) seen = seen.filter((entry) => entry[0].deref()).slice(-50_000);
    seen[seen.length] = [new Ref(target), kind];
  };

  Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
    apply(attach, host, args) {
      const root = apply(attach, host, args);
      note(root, 0);
      return root;
    },
  });

  EventTarget.prototype.addEventListener = new Proxy(listen, {
    apply(add, target, args) {
      const kind = typeof args[0] === "string" ? KINDS[args[0]] : 0;
      if (kind && target instanceof Element) note(target, kind);
      else if (kind === KINDS.input && document.documentElement) note(document.documentElement, kind);
      return apply(add, target, args);
    },
  });

  for (const { prototype } of [HTMLElement, SVGElement]) {
    for (const type in KINDS) {
      const property = Object.getOwnPropertyDescriptor(prototype, "on" + type);
      if (!property?.set) continue;
      const kind = KINDS[type] === 1 && (type !== "click" || prototype !== HTMLElement.prototype) ? 2 : KINDS[type];
      const set = new Proxy(property.set, {
        apply(assign, target, args) {
          if (args[0]) note(target, kind);
          return apply(assign, target, args);
        },
      });
      Object.defineProperty(prototype, "on" + type, { ...property, set });
    }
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
        const relatedTarget = refs[i][0].deref();
        if (relatedTarget)
          apply(dispatch, line, [new Carrier(CHANNEL + ":give", { relatedTarget, detail: refs[i][1] })]);
      }
    },
  ]);
}

// An owner's console must not run here, even in a remote browser whose requests cannot be held.
if (location.pathname.startsWith("/.diwall-console/")) {
  history.replaceState(null, "", location.pathname);
  stop();
}
