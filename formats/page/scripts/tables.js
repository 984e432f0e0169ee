// Tables of the numbers behind the charts. A column is a title and a function from a row to its text.

const ROWS_PER_PAGE = 200;
const MAX_UNFOLDED_ROWS = 20;

function textColumn(title, cell) {
  return { title, cell };
}

function numberColumn(title, cell) {
  return { title, cell, isNumber: true };
}

/** For rows shaped like a result's players. A column that no row can fill is left out. */
function rateColumns(rows, title = "Win rate") {
  const has = (key) => rows.some((row) => isKnown(row[key]));
  return [
    has("win_rate") && numberColumn(title, (row) => precisePercent(row.win_rate)),
    has("interval") && numberColumn("95% low", (row) => precisePercent(row.interval?.[0])),
    has("interval") && numberColumn("95% high", (row) => precisePercent(row.interval?.[1])),
    has("exact") && numberColumn("Exact", (row) => exactText(row.exact, precisePercent, 0, 1)),
  ];
}

function table(name, rows, wantedColumns) {
  const columns = wantedColumns.flat().filter(Boolean);
  const leading = columns.find((column) => !column.isNumber) ?? columns[0];
  const look = (column) =>
    ({ class: sentences(column.isNumber && "number", column === leading && "leading") });
  const heading = (column) => html("th", { scope: "col", ...look(column) }, column.title);
  const line = (row, index) =>
    html("tr", {}, columns.map((column) => html("td", look(column), column.cell(row, index))));
  const frame = { tabindex: 0, role: "region", "aria-label": `Table of ${name}` };
  const page = (start, end) => scroller(frame,
    html("table", { "data-table": name },
      html("thead", {}, html("tr", {}, columns.map(heading))),
      html("tbody", {}, rows.slice(start, end).map((row, offset) => line(row, start + offset)))));
  return pager("Rows", rows.length, ROWS_PER_PAGE, page);
}

function foldedTable(name, rows, columns) {
  return folded(name, `Table of ${name} (${plural(rows.length, "row")})`, () => table(name, rows, columns));
}

/** Paper cannot be unfolded, so there it is always open. */
function tableFoldedIfLong(name, rows, columns) {
  if (rows.length <= MAX_UNFOLDED_ROWS) return table(name, rows, columns);
  return [
    html("div", { class: "screen-only" }, foldedTable(name, rows, columns)),
    redrawn(() => isPrinting && table(name, rows, columns)),
  ];
}
