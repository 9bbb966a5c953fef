// Finds the columns that a merged cell takes from a row, so that the cells after it keep their places.

/** A longer table would be gone through at each change. Its cells that span rows are not followed, nor are those in a shadow root. */
const MAX_SPANNED_ROWS = 2000;
const MAX_COLUMNS = 100;
const ROW_SPANS = ":is(td,th)[rowspan]:not([rowspan='1'])";

/** The first column of each cell, by section. It is kept as long as the list that it is filed under. @type {WeakMap<object, Map<Element, Map<Element, number> | undefined>>} */
const knownColumns = new WeakMap();

/** @param {HTMLTableSectionElement} section */
function columnsIn(section) {
  /** @type {Map<Element, number>} */
  const columns = new Map();
  /** For each column, the first row in which it is free again. @type {number[]} */
  const freeFrom = [];
  [...section.rows]
    .filter((row) => row.checkVisibility())
    .forEach((row, index) => {
      let column = 0;
      for (const cell of row.cells) {
        if (!cell.checkVisibility()) continue;
        while (freeFrom[column] > index) column++;
        columns.set(cell, column);
        for (const end = Math.min(column + cell.colSpan, MAX_COLUMNS); column < end;)
          freeFrom[column++] = index + (cell.rowSpan || Infinity);
      }
    });
  return columns;
}

/** How many columns between a cell and the one before it have no cell of their own in this row. @param {HTMLTableCellElement} cell */
function columnsSkippedBefore(cell) {
  let before = cell.previousElementSibling;
  while (before && !before.checkVisibility()) before = before.previousElementSibling;
  const columns = spannedColumnsAround(cell);
  const skipped = columns
    ? (columns.get(cell) ?? 0) - (before ? (columns.get(before) ?? 0) + 1 : 0)
    : before instanceof HTMLTableCellElement
      ? before.colSpan - 1
      : 0;
  return Math.max(0, Math.min(skipped, MAX_COLUMNS));
}

/** @param {HTMLTableCellElement} cell */
function spannedColumnsAround(cell) {
  const section = cell.parentElement?.parentElement;
  if (!(section instanceof HTMLTableSectionElement) || section.getRootNode() !== document) return undefined;
  const spanning = queryDocument(ROW_SPANS);
  if (spanning.length === 0) return undefined;
  const sections = knownColumns.get(spanning) ?? new Map();
  knownColumns.set(spanning, sections);
  if (!sections.has(section)) {
    const followed = section.rows.length <= MAX_SPANNED_ROWS && section.querySelector(ROW_SPANS);
    sections.set(section, followed ? columnsIn(section) : undefined);
  }
  return sections.get(section);
}
