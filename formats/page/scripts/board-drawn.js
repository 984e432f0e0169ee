// A turn game's board. Each paragraph is squares, a table or lines of text, according to what is in it.

const LONGEST_UNWRAPPED_CELL = 12;
const SQUARE_TEXT = /^([[{]?)\s*([^\s↑↓\]}]*)\s*(.*?)\s*[\]}]?$/su;

function cellParts(cell) {
  return [cell].flat();
}

/** A cell's words, without its names, pieces and dice. */
function cellText(cell) {
  return cellParts(cell).filter((part) => typeof part === "string").join("");
}

function marksIn(rows, kind) {
  return rows.flat(Infinity).filter((part) => isKnown(part[kind]));
}

function namesEveryone({ players }, { board = [] }) {
  const named = new Set(marksIn(board, "name").map(({ name }) => name));
  return players.length === 1 || named.size === players.length;
}

/** A list wraps between its items. */
function textView(text) {
  const items = text.split(/(?<=, )/);
  return items.length > 1 ? items.map((item) => html("span", { class: "item" }, item)) : text;
}

/** A name has its piece, so a piece that is drawn just before it is left out. */
function partViews(game, cell, step) {
  const all = cellParts(cell);
  const announcesName = (i) =>
    isKnown(all[i]?.piece) && all[i + 1] === " " && all[i + 2]?.name === all[i].piece;
  const parts = all.filter((_, i) => !announcesName(i) && !announcesName(i - 1));
  return parts.map((part, i) => {
    if (part === " " && isKnown(parts[i - 1]?.die) && isKnown(parts[i + 1]?.die)) return null;
    if (typeof part === "string") return textView(part);
    if (isKnown(part.die)) return dieView(part.die, part.kept);
    return isKnown(part.piece) ? pieceView(game, part.piece) : nameView(game, part.name, step);
  });
}

function cellLook(isChanged, ...classes) {
  return { class: sentences(classes, isChanged && "changed"), ...(isChanged && { title: "Just changed" }) };
}

/** Several columns, with no word, name or die in them. */
function areSquares(rows) {
  const isShort = (text) => text.length <= LONGEST_UNWRAPPED_CELL && !/\p{L}{3}/u.test(text);
  return rows.some((cells) => cells.length > 1) && rows.flat().map(cellText).every(isShort) &&
    marksIn(rows, "name").length + marksIn(rows, "die").length === 0;
}

/** "{16↓6}" is a special square with the label 16 and the remark ↓6. An empty cell is no square at all. */
function squareIn(cell) {
  const [, bracket, label, remark] = cellText(cell).trim().match(SQUARE_TEXT);
  const pieces = marksIn([cell], "piece").map(({ piece }) => piece);
  const isThere = Boolean(bracket || label || remark) || pieces.length > 0;
  return isThere ? { label: label === "." ? "" : label, remark, pieces, isSpecial: bracket === "{" } : null;
}

/** A line from each square that says "↑38" or "↓6" to the square with that label. */
function jumpsView(squares, columns) {
  const placed = squares.flatMap((row, y) => row.map((square, x) => ({ ...square, x: x + 0.5, y: y + 0.5 })));
  const jumps = placed.filter(({ remark }) => /^[↑↓]./.test(remark ?? "")).map((from) => {
    const to = placed.find(({ label }) => label === from.remark.slice(1));
    if (!to) return null;
    const [across, down] = [to.x - from.x, to.y - from.y];
    const straight = `M ${from.x} ${from.y} l ${across} ${down}`;
    if (from.remark[0] === "↑") return svg("path", { class: "up", d: straight });
    const bend = `${across / 4 - down / 6} ${down / 4 + across / 6}`;
    const winding = `M ${from.x} ${from.y} q ${bend} ${across / 2} ${down / 2} t ${across / 2} ${down / 2}`;
    return svg("path", { class: "down", d: winding });
  });
  const viewBox = `0 0 ${columns} ${squares.length}`;
  return jumps.length > 0 && svg("svg", { viewBox, "aria-hidden": true }, jumps);
}

function squaresView(game, rows, isChanged) {
  const squares = rows.map((cells) => cells.map(squareIn));
  const columns = squares.reduce((most, row) => Math.max(most, row.findLastIndex(Boolean) + 1), 1);
  const squareView = (square, row, column) => {
    if (!square) return html("td");
    const { label, remark, pieces, isSpecial } = square;
    const isTaken = pieces.length > 0;
    return html("td", cellLook(isChanged(row, column), "square", isSpecial && "special", isTaken && "taken"),
      html("div", { "data-remark": remark.slice(0, 1) },
        html("span", { class: "label" }, label),
        remark && html("small", {}, remark),
        isTaken && html("span", { class: "pieces" }, pieces.map((player) => pieceView(game, player)))));
  };
  const rowView = (cells, row) =>
    html("tr", {}, cells.slice(0, columns).map((square, column) => squareView(square, row, column)));
  return html("div", { class: "squares" },
    jumpsView(squares, columns), html("table", {}, squares.map(rowView)));
}

/** The first row is a heading if it starts with an empty cell. As at a terminal, a short row's last cell may
 * run on under the columns after it. */
function cardView(game, rows, isChanged, step) {
  const columns = rows.reduce((most, cells) => Math.max(most, cells.length), 1);
  const hasHeading = rows[0][0] === "";
  const isNumber = (cell) => typeof cell === "string" && /^[-+]?[\d.,]+$/.test(cell);
  const cellView = (cell, row, column) => {
    const isLast = column === rows[row].length - 1;
    const scope = hasHeading && row === 0 ? "col" : column === 0 && !isLast && "row";
    const isProse = isLast && cellText(cell).length > LONGEST_UNWRAPPED_CELL;
    const isFigure = column > 0 && !isProse && rows.some((cells) => isNumber(cells[column]));
    const look = cellLook(isChanged(row, column), isFigure && "figure", isProse && "prose");
    const attributes = { ...look, ...(scope && { scope }), colspan: isLast ? columns - column : 1 };
    return html(scope ? "th" : "td", attributes, partViews(game, cell, step));
  };
  return html("table", { class: "card" },
    rows.map((cells, row) => html("tr", {}, cells.map((cell, column) => cellView(cell, row, column)))));
}

/** Lines that are not sentences may be a picture, which needs letters of one width. */
function linesView(game, rows, isChanged, step) {
  const lines = rows.map(([cell = ""]) => cellParts(cell).map((part) => cellText(part) || "?").join(""));
  const isPicture = lines.some((line) => / {2}|[|[\]_+#\u2500-\u25ff]/.test(line)) ||
    (lines.length > 1 && !lines.some((line) => /\p{Ll}{3}/u.test(line)));
  return html("div", { class: isPicture ? "lines picture" : "lines" }, rows.map(([cell = ""], row) =>
    html("div", cellLook(isPicture && isChanged(row, 0)), partViews(game, cell, step))));
}

function drawnView(game, step) {
  const changed = new Set(step.changed?.map(String));
  return step.board?.map((rows, paragraph) => {
    const isChanged = (row, column) => changed.has(String([paragraph, row, column]));
    if (rows.every((cells) => cells.length <= 1)) return linesView(game, rows, isChanged, step);
    return (areSquares(rows) ? squaresView : cardView)(game, rows, isChanged, step);
  });
}
