// Finds the columns that a merged cell takes from a row, so that the cells after it keep their places.

/** A longer table would be gone through at each change. Its cells that span rows are not followed. */
const MAX_SPANNED_ROWS = 2000;
const MAX_SKIPPED_COLUMNS = 50;

/** The first column of each cell, by section. It is kept as long as the list that it is filed under. @type {WeakMap<object, Map<Element, Map<Element, number>>>} */
const knownColumns = new WeakMap();

/** @param {HTMLTableSectionElement} section */
function columnsIn(section) {
  /** @type {Map<Element, number>} */
  const columns = new Map();
  /** For each column, the first row in which it is free again. @type {number[]} */
  const freeFrom = [];
  [...section.rows].forEach((row, index) => {
    let column = 0;
    for (const cell of row.cells) {
      if (!cell.checkVisibility()) continue;
      while (freeFrom[column] > index) column++;
      columns.set(cell, column);
      for (let left = Math.min(cell.colSpan, MAX_SKIPPED_COLUMNS); left > 0; left--) freeFrom[column++] = index + (cell.rowSpan || Infinity);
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
    : before instanceof HTMLTableCellElement ? before.colSpan - 1 : 0;
  return Math.max(0, Math.min(skipped, MAX_SKIPPED_COLUMNS));
}

/** @param {HTMLTableCellElement} cell */
function spannedColumnsAround(cell) {
  const section = cell.parentElement?.parentElement;
  const spanning = queryDocument("td[rowspan],th[rowspan]");
  if (!(section instanceof HTMLTableSectionElement) || spanning.length === 0) return undefined;
  const sections = knownColumns.get(spanning) ?? new Map();
  knownColumns.set(spanning, sections);
  if (!sections.has(section) && section.rows.length <= MAX_SPANNED_ROWS) sections.set(section, columnsIn(section));
  return sections.get(section);
}
