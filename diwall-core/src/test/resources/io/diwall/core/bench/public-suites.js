
// Runs first in each page of a public suite, and judges by means that share nothing with Diwall's.
const suites = (() => {
  const MOUSE = ["click", "dblclick", "mousedown", "mouseup", "contextmenu"];
  const listeners = new Set();
  const listen = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function (type, ...rest) {
    if (MOUSE.includes(type)) listeners.add(this);
    return listen.call(this, type, ...rest);
  };

  const isHit = (el) => {
    const { x, y, width, height } = el.getBoundingClientRect();
    const parts = [0.5, 0.1, 0.9];
    return width >= 2 && height >= 2 && parts.some((across) => parts.some((down) =>
      el.contains(document.elementFromPoint(x + width * across, y + height * down))));
  };

  /** Native controls, the innermost elements with a mouse handler, and what jQuery delegates to, sorts or drops on. */
  const controls = () => {
    const all = [...document.querySelectorAll("#wrap *, .ui-dialog *")];
    const delegated = all.flatMap((el) => MOUSE.flatMap((type) => window.jQuery?._data(el, "events")?.[type] ?? [])
      .flatMap(({ selector }) => (selector ? [...jQuery(el).find(selector)] : [])));
    const active = all.filter((el) => isHit(el) && (listeners.has(el) || delegated.includes(el) ||
      MOUSE.some((type) => el["on" + type]) ||
      el.matches("a[href],button,input,select,textarea,.ui-sortable-handle,.ui-droppable,.ui-selectee")));
    return active.filter((el) => !active.some((inner) => inner !== el && el.contains(inner)));
  };

  const holds = (outer, inner) => outer[0] <= inner[0] + 2 && outer[1] <= inner[1] + 2 &&
    outer[0] + outer[2] >= inner[0] + inner[2] - 2 && outer[1] + outer[3] >= inner[1] + inner[3] - 2;

  return {
    async startTask() {
      Math.seedrandom("1");
      core.EPISODE_MAX_TIME = 600_000;
      core.startEpisodeReal();
      await new Promise((resolve) => setTimeout(resolve, 700));
      return [];
    },

    /** A mark serves a control if it lies within it, or holds it and no other. */
    unmarked(marks) {
      const all = controls().map((el) => {
        const { x, y, width, height } = el.getBoundingClientRect();
        return { el, box: [x, y, width, height] };
      });
      return all
        .filter(({ box }) => !marks.some((mark) => holds(box, mark) ||
          (holds(mark, box) && all.filter((other) => holds(mark, other.box)).length === 1)))
        .map(({ el }) => [el.localName, el.id, el.classList[0]].join(" "))
        .slice(0, 4);
    },

    /** The drawn elements that state what is expected of them, each given some size. */
    cases(key) {
      document.body.insertAdjacentHTML("beforeend", "<style>[data-case]{padding:2px;min-width:2px;min-height:2px}</style><hr id=last-of-all>");
      return [...document.querySelectorAll(`[data-${key}]`)]
        .map((el) => ({ el, expected: el.dataset[key].replace(/\s+/g, " ").trim() }))
        .filter(({ el, expected }) => expected && (el.localName === "area" || el.checkVisibility({ visibilityProperty: true })))
        .map(({ el, expected }, i) => {
          el.dataset.case = i;
          return { expected, tag: el.localName, title: el.dataset.testname ?? "" };
        });
    },
  };
})();
