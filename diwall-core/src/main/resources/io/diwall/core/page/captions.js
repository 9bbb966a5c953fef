// Gathers the words that tell a reader what a value is, wherever they lie. Java judges them.

/** Letters with digits, a long number, irregular case, a list, or groups of equal length. */
const TOKEN_LIKE =
  /^\s*(?:(?=\S{0,40}[A-Za-z])(?=\S{0,40}\d)\S{6}|\d{6,}\s*(?:$|\n)|\S{0,20}[a-z][A-Z]\S{0,20}[a-z][A-Z]|\w{4}(?:[ -]\w{4})+\s*(?:$|\n)|\w{5}(?:[ -]\w{5})+\s*(?:$|\n)|\w{8,16}\s*\n\s*\w{8,16}\s*(?:$|\n))/;
const HEADINGS = "h1,h2,h3,h4,h5,h6,[role=heading],legend,caption,summary,dt,label";
const BLOCKS = HEADINGS + ",p,div,li,td,th,dd,pre,section,form,body";
const NOT_A_CAPTION = "button,[role=button],script,style,select,textarea";
const BUTTON_WORDS = new RegExp(`${WORDS.button}|^\\P{L}*$`, "iu");
const VALUE_COLUMN = new RegExp(WORDS.valueColumn, "iu");

/** @param {Element} el */
function gridHeader(el) {
  const cell = el.closest("[role=cell],[role=gridcell]");
  const row = cell?.closest("[role=row]");
  const first = row?.closest("[role=table],[role=grid]")?.querySelector("[role=row]");
  if (!cell || !row || !first) return "";
  const cells = "[role=cell],[role=gridcell],[role=rowheader],[role=columnheader]";
  const header = first.querySelectorAll(cells)[[...row.querySelectorAll(cells)].indexOf(cell)];
  return header?.role === "columnheader" ? wordsOf(header).trim().slice(0, 200) : "";
}

/**
 * Whether a block holds another value of a table, as "Password" does under "Sign-in method".
 * @param {Element} block @param {Element} el @param {string} column
 */
function isOtherData(block, el, column) {
  const other = block.closest("td");
  const cell = el.closest("td");
  if (!other || !cell || other === cell || other.cellIndex < 1) return false;
  return other.parentElement === cell.parentElement
    ? column !== "" && !VALUE_COLUMN.test(column)
    : other.closest("table") === cell.closest("table") && other.cellIndex > cell.cellIndex;
}

/** @param {Element} el */
function columnHeader(el) {
  const cell = el.closest("td");
  if (!cell) return gridHeader(el);
  const first = cell.closest("table")?.rows[0];
  const header = first && first !== cell.parentElement ? first.cells[cell.cellIndex] : null;
  return header &&
    (header.localName === "th" || first?.parentElement?.localName === "thead") &&
    !first?.querySelector("th + td")
    ? wordsOf(header).trim().slice(0, 200)
    : "";
}

/**
 * @param {Node} source @param {Element} el @param {string} value
 * @returns {Captions | undefined} nothing for a value that cannot be a token
 */
function captionsOf(source, el, value) {
  if (value.length > 4000 || !TOKEN_LIKE.test(value)) return undefined;
  const column = columnHeader(el);
  if (el.closest("a[href]")) return ["", "", column];
  const walker = document.createTreeWalker(source.getRootNode(), NodeFilter.SHOW_TEXT);
  walker.currentNode = source;
  const { length } = value.trim();
  let before = "";
  /** @type {Element | null} */
  let block = null;
  for (let steps = 0, passed = 0; steps < 80 && passed < 400 && walker.previousNode(); steps++) {
    const { data, parentElement } = /** @type {Text} */ (walker.currentNode);
    const words = data.trim();
    const sibling = !block && Math.abs(words.length - length) <= 1 && TOKEN_LIKE.test(words);
    if (!parentElement || sibling || (!block && BUTTON_WORDS.test(words)) || parentElement.closest(NOT_A_CAPTION))
      continue;
    const own = parentElement.closest(BLOCKS) ?? parentElement;
    // The label of a field says nothing of what comes after that field.
    const control = parentElement.closest("label")?.control;
    if (control && control !== el && !control.contains(el) && control.matches("input,textarea") && isVisible(control))
      break;
    if (!block && isOtherData(own, el, column)) break;
    block ??= own;
    if (own === block) before = data + before;
    else if (column) break;
    const heading = parentElement.closest(HEADINGS);
    if (heading && words) {
      const title = wordsOf(heading).replace(value, "").trim().slice(0, 200);
      return [
        heading.contains(block) && !heading.contains(source) ? title : before.trim().slice(-200),
        column ? "" : title,
        column,
      ];
    }
    // A label need not be marked up as one: a few words in the block before a hint will do.
    if (
      own !== block &&
      own === block.previousElementSibling &&
      own.localName === "div" &&
      /^\S+( \S+){0,2}$/.test(wordsOf(own).trim())
    ) {
      return [before.trim().slice(-200), wordsOf(own).trim().slice(0, 200), column];
    }
    passed += words.length;
  }
  return [before.trim().slice(-200), "", column];
}
