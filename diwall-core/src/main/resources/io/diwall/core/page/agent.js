// What Java can ask of a document.

/** @param {number} ms */
function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Brings the page to rest for a comparison. @param {number} budget in milliseconds */
async function comeToRest(budget) {
  const end = Date.now() + budget;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("*{caret-color:transparent!important;content-visibility:visible!important}");
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  // Loaders that watch the viewport only act on what passes through it.
  for (
    let y = innerHeight;
    y < Math.min(document.documentElement.scrollHeight, 16_384) && Date.now() < end;
    y += innerHeight
  ) {
    scrollTo({ top: y, behavior: "instant" });
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  }
  scrollTo({ top: 0, left: 0, behavior: "instant" });
  const roots = allRoots();
  const images = /** @type {HTMLImageElement[]} */ (select("img", roots));
  for (const image of images) if (image.loading === "lazy") image.loading = "eager";
  await Promise.race([
    Promise.allSettled([document.fonts.ready, ...images.map((image) => image.decode())]),
    sleep(end - Date.now()),
  ]);
  for (const animation of roots.flatMap((root) => root.getAnimations())) {
    if (animation.effect?.getComputedTiming().endTime === Infinity || animation.playbackRate === 0) animation.cancel();
    else animation.finish();
  }
  for (const el of select("video,svg,marquee", roots)) {
    if (el instanceof HTMLVideoElement) {
      el.pause();
      el.currentTime = 0;
    } else if (el instanceof SVGSVGElement) {
      el.pauseAnimations();
      el.setCurrentTime(0);
    }
  }
}

const token = crypto.getRandomValues(new Uint32Array(3)).join("-");

const commands = {
  beginScan,
  endScan,
  isUnchanged,
  locateText,
  aim,
  throughFrame,
  /** @param {[number, Point[]][]} frames */
  throughFrames: (frames) => recallingTops(() => frames.map(([id, points]) => throughFrame(id, points))),
  beforeInput,
  afterInput,
  at,
  beforeDrag,
  afterDrag,
  scrollContainer,
  beforeWheel,
  movedByWheel,
  partlyDrawnEditor,
  fetchWholeText,
  editorTakes,
  pasteText,
  beginChoice,
  offeredOptions,
  takeFilter,
  restoreFilter,
  staysOpen,
  liesInALayer,
  leaveList,
  drawsOwnList,
  scrollOptions,
  keepsOptions,
  sliderState,
  beginFill,
  ignoredText,
  settledValue,
  nextFrame,
  inspectField,
  typeSecret,
  typedField,
  nativeListAt,
  fitOf,
  formAround,
  guardSecrets,
  keepWhole,
  focusForSecret,
  bringPictureIntoView,
  /** @param {number} id */
  isPicture: (id) => picturesIn(element(id))[0] === element(id),
  storable,
  setValue,
  chooseOptions,
  openChooser,
  durableNames,
  quietFor,
  keepHandedOver,
  isCss,
  comeToRest,
  loadingSign,
  token: () => token,
  forgetWholeText: () => void (wholeText = null),
  forgetHandedOver: () => void handedOver.splice(0),

  /** @param {string} selector */
  query(selector) {
    const roots = allRoots();
    const all = select(selector, roots);
    return {
      visible: all.filter(isVisible).map(idOf),
      hidden: all
        .filter((el) => !isVisible(el))
        .slice(0, 20)
        .map(idOf),
      shadows: roots.length > 1,
      css: isCss(selector),
      direct: all.length > 0 && !foreignMatches.has(selector),
    };
  },

  /** The smallest element around two others. @param {number} first @param {number} last */
  around(first, last) {
    const end = element(last);
    return idOf(
      closest(element(first), (el) => encloses(el, end) && getComputedStyle(el).display !== "contents") ?? end,
    );
  },

  /** @param {number} id */
  isModal: (id) => element(id).matches("dialog:modal,[aria-modal=true]"),

  facts() {
    const entry = /** @type {PerformanceNavigationTiming | undefined} */ (
      performance.getEntriesByType("navigation")[0]
    );
    return {
      url: location.href,
      title: String(document.title),
      status: entry?.responseStatus ?? 0,
      readyState: document.readyState,
    };
  },

  /** What a block page would show. Long pages are ordinary content, whatever words they use. */
  blockPageClues() {
    const small = document.getElementsByTagName("*").length < 400;
    const text = small ? (document.body?.innerText ?? "") : "";
    return {
      title: String(document.title),
      text: text.length < 2000 ? text : "",
      challenge: document.querySelector("#cf-error-details,#challenge-form,#challenge-running,#px-captcha") !== null,
    };
  },

  counts() {
    return [
      "button,[role=button],input[type=submit]",
      "input:not([type=hidden]),textarea",
      "select",
      "form",
      "a[href]",
      "dialog,[role=dialog]",
    ].map((selector) => document.querySelectorAll(selector).length);
  },

  /** @param {number} id @param {string} name */
  attribute: (id, name) => element(id).getAttribute(name),
  /** @param {number} id */
  disabled: (id) => isDisabled(controlOf(element(id))),
  /** @param {number} id */
  transparent: (id) => !element(id).checkVisibility({ opacityProperty: true }),
  /** @param {number} id */ visible: (id) => isVisible(element(id)),
  /** @param {number} id */
  checked: (id) => checkedOf(controlOf(element(id))),
  /** @param {number} id */
  mixed: (id) => isMixed(controlOf(element(id))),
  /** @param {number} id */
  suggestsNatively: (id) => element(id).matches("input[list]"),
  /** @param {number} id */
  options: (id) =>
    [.../** @type {HTMLSelectElement} */ (element(id)).options].map((option) => [option.label, option.value]),
  /** @param {number} id */
  focus(id) {
    const el = fieldFor(id);
    el.focus();
    return encloses(el, focused());
  },
  /** @param {number} id */
  domClick: (id) => element(id).click(),
  /** @param {number} id */
  centre: (id) => element(id).scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" }),
  /** @param {number} id */
  makeInvisible: (id) => element(id).style.setProperty("visibility", "hidden", "important"),
};

/** @param {keyof typeof commands} name @param {string} json */
function invoke(name, json) {
  return /** @type {(...args: unknown[]) => unknown} */ (commands[name])(...JSON.parse(json));
}

/** @param {unknown} value */
function replyOf(value) {
  const reply = JSON.stringify(value ?? null);
  return reply.length > 32_000_000 ? "too long" : reply;
}

/** @param {unknown} error */
function unlessGone(error) {
  if (error === GONE) return "";
  throw error;
}

/**
 * Frames share this isolated world, so the agent of one with the same origin can be called from here.
 * @param {number} id the frame's element @param {string} expected the token of the document that Java means
 * @returns {{runAtOnce(name: string, json: string): string} | null}
 */
function agentIn(id, expected) {
  const frame = /** @type {HTMLIFrameElement | undefined} */ (nodesById.get(id)?.deref());
  const inner = frame?.contentDocument && Object.getOwnPropertyDescriptor(frame.contentWindow, CHANNEL)?.value;
  return inner?.token === expected ? inner : null;
}

// Java appends the statement that returns this.
const agent = {
  adopt,
  stirListener,
  takeUncheckedHosts,
  /** @param {number} id */
  elementOrNull: (id) => nodesById.get(id)?.deref() ?? null,

  token,
  /** @param {keyof typeof commands} name @param {string} json the arguments @returns {Promise<string>} JSON, or nothing if an element is gone */
  async run(name, json) {
    try {
      return replyOf(await invoke(name, json));
    } catch (error) {
      return unlessGone(error);
    }
  },
  /** The same for a command that does not wait. @param {keyof typeof commands} name @param {string} json */
  runAtOnce(name, json) {
    try {
      return replyOf(invoke(name, json));
    } catch (error) {
      return unlessGone(error);
    }
  },
  /**
   * Passes commands on to the frames of this origin, and joins their replies by line breaks.
   * @param {[frame: number, token: string, name: keyof typeof commands, json: string][]} calls
   * @returns {string}
   */
  runInFrames: (calls) =>
    calls.map(([id, expected, name, json]) => agentIn(id, expected)?.runAtOnce(name, json) ?? "apart").join("\n"),
};
