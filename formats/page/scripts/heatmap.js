// Heat maps, which Chart.js lacks. One that is too large scrolls, with its labels kept in view.
//
// A map is described by:
//   x, y       {title, labels, isNumeric}; y runs downward unless it `rises`
//   key        {title, scale, format}, for the bar of colours
//   cell       (column, row) => {value, text, isCrossed}; without a value it is grey
//   describe   (column, row) => the line that is shown beside the cell
//   size       the greatest [width, height] of the cells together, unless their names need more
//   best, start, onPick   optional: the [column, row] to star, the one for the keys, and what a click does
//   isChosen   optional: (column, row) => whether to frame it. `frameChosenCells` asks again

const MAX_CELL = [110, 56];
const SCREEN_LABEL = { size: 13, height: 19 };
const PAPER_LABEL = { size: 11, height: 14 };
const MAP_PADDING = 16; // For the star and the frame.
const FRAME_GAP = 2;
const GAPS_LEGEND = "Grey has no result; × is a forfeit.";

function mapLabel() {
  return isPrinting ? PAPER_LABEL : SCREEN_LABEL;
}

/** Each name gets room for its label. Numbers can be skipped. */
function mapAxisLayout({ labels, isNumeric }, room, largestCell, isHorizontal) {
  const label = mapLabel();
  const fitting = Math.min(largestCell, room / labels.length);
  const cellSize = isNumeric ? fitting : Math.max(fitting, label.height);
  const texts = allFitted(labels, Math.min(170, pageWidth() * 0.3), label.size);
  const length = Math.ceil(largest(texts.map((text) => textWidth(text, label.size))));
  const liesAlong = isHorizontal && (isNumeric || length + 6 <= cellSize);
  const extent = liesAlong ? length + 6 : label.height;
  // A label at either end is moved inward, by up to half its extent.
  const stride = extent <= cellSize ? 1 : roundStride((1.5 * extent) / cellSize);
  const size = cellSize * labels.length;
  const depth = (liesAlong ? label.height : length) + 8;
  const cellsInRoom = Math.floor(room / cellSize + 0.01); // Rounding must not cost a map that fits a cell.
  return { texts, liesAlong, extent, stride, cellSize, size, depth, cellsInRoom };
}

function mapLayout({ x, y, size }) {
  const down = mapAxisLayout(y, size[1], MAX_CELL[1], false);
  const room = Math.min(size[0], pageWidth() - down.depth - MAP_PADDING - 18);
  const across = mapAxisLayout(x, room, MAX_CELL[0], true);
  const slot = (row) => (y.rises ? y.labels.length - 1 - row : row);
  const centre = (column, row) => [(column + 0.5) * across.cellSize, (slot(row) + 0.5) * down.cellSize];
  return { across, down, slot, centre };
}

function svgLabel(text, [x, y], { anchor = "middle", isTurned = false, ...attributes } = {}) {
  const transform = `translate(${x} ${y})${isTurned ? " rotate(-90)" : ""}`;
  return svg("text", { transform, "text-anchor": anchor, dy: "0.35em", ...attributes }, text);
}

/** One path for each colour, in place of an element for each cell, keeps 10,000 cells quick. */
function mapCells(cells, scale, { across, down, slot }) {
  const byFill = groupBy(cells, (cell) => (isKnown(cell.value) ? scale.fill(cell.value) : theme().blank));
  const square = (cell) => `M${cell.column} ${slot(cell.row)}h1v1h-1z`;
  return svg("g", { class: "cells", transform: `scale(${across.cellSize} ${down.cellSize})` },
    [...byFill].map(([fill, group]) => svg("path", { fill, d: group.map(square).join("") })));
}

/** All the cells have their numbers, or none has. */
function mapCellTexts(cells, scale, { across, down, centre }) {
  const { size, height } = mapLabel();
  const numbered = cells.filter(({ text }) => text);
  const hasRoom = down.cellSize >= height && across.cellSize >= size &&
    numbered.every(({ text }) => textWidth(text, size) + 4 <= across.cellSize);
  return hasRoom && numbered.map(({ column, row, value, text }) =>
    svgLabel(text, centre(column, row), { fill: scale.ink(value) }));
}

/** Lines, and not text, so that they fit the smallest cell. */
function mapCrosses(cells, { across, down, centre }) {
  const arm = Math.min(4, across.cellSize / 3, down.cellSize / 3);
  const cross = ({ column, row }) => {
    const [x, y] = centre(column, row);
    return `M${x - arm} ${y - arm}L${x + arm} ${y + arm}M${x - arm} ${y + arm}L${x + arm} ${y - arm}`;
  };
  return svg("path", { class: "crosses", d: cells.filter((cell) => cell.isCrossed).map(cross).join("") });
}

/** A frame lies around its cells, which may be thinner than its line. Neighbours in a row share one. */
function mapChoice(cells, isChosen, { across, down, centre }) {
  const [width, height] = [across.cellSize + 2 * FRAME_GAP, down.cellSize + 2 * FRAME_GAP];
  const edgesOf = ({ column, row }) => {
    const [x, y] = centre(column, row);
    const [left, top] = [x - width / 2, y - height / 2];
    const isEnd = (beside) => beside < 0 || beside === across.texts.length || !isChosen(beside, row);
    return [
      `M${left} ${top}h${width}M${left} ${top + height}h${width}`,
      isEnd(column - 1) && `M${left} ${top}v${height}`,
      isEnd(column + 1) && `M${left + width} ${top}v${height}`,
    ];
  };
  const frames = svg("g", { class: "chosen" });
  const draw = () => {
    const d = sentences(cells.filter(({ column, row }) => isChosen(column, row)).map(edgesOf));
    refill(frames, d && [svg("path", { d }), svg("path", { d })]); // Light on dark shows on any colour.
  };
  frames.addEventListener("choice", draw);
  draw();
  return frames;
}

/** Moves the frames without drawing the maps again, which would lose how far they are scrolled. */
function frameChosenCells(holder) {
  for (const frames of holder.querySelectorAll(".chosen")) frames.dispatchEvent(new Event("choice"));
}

function mapLabels({ across, down, centre }) {
  const ticks = ({ texts, stride, extent, size }, middleOf, label) => texts.map((text, index) =>
    index % stride === 0 && label(text, clamp(middleOf(index), extent / 2, size - extent / 2)));
  const side = ticks(down, (row) => centre(0, row)[1],
    (text, y) => svgLabel(text, [down.depth - 6, y], { anchor: "end" }));
  const foot = ticks(across, (column) => centre(column, 0)[0], (text, x) =>
    (across.liesAlong ? svgLabel(text, [x, 14]) : svgLabel(text, [x, 6], { anchor: "end", isTurned: true })));
  return {
    side: svg("svg", { class: "side", width: down.depth, height: down.size }, side),
    foot: svg("svg", { class: "foot", width: across.size, height: across.depth }, foot),
  };
}

function mapKey({ title, scale, format }) {
  const valueAt = (share) => scale.low + share * (scale.high - scale.low);
  const colours = indices(17).map((step) => scale.fill(valueAt(step / 16)));
  return html("div", { class: "key" }, title,
    html("div", { class: "ramp", style: `background: linear-gradient(to right, ${colours})` }),
    html("div", { class: "ticks" }, [0, 0.5, 1].map((share) => html("span", {}, format(valueAt(share))))));
}

/** The cell is outlined, and wears the star on its corner. */
function mapStar([column, row], { across, down, centre }) {
  const [[x, y], width, height] = [centre(column, row), across.cellSize, down.cellSize];
  const corner = (index) => {
    const [radius, angle] = [index % 2 === 0 ? 9 : 4, (index * Math.PI) / 5];
    return [width + radius * Math.sin(angle), -radius * Math.cos(angle)];
  };
  return svg("g", { transform: `translate(${x - width / 2} ${y - height / 2})` },
    svg("rect", { class: "outline", width, height }),
    svg("polygon", { class: "star", points: indices(10).map(corner).join(" ") }));
}

/** Its rows are counted from the top, as the arrow keys go. */
function mapSensing({ x, y, describe, onPick, start }, { across, down, slot, centre }) {
  const index = (pixels, { cellSize, texts }) => clamp(Math.floor(pixels / cellSize), 0, texts.length - 1);
  return {
    columns: x.labels.length,
    rows: y.labels.length,
    at: (left, top) => [index(left, across), index(top, down)],
    centre: (column, row) => centre(column, slot(row)),
    describe: (column, row) => describe(column, slot(row)),
    onPick: onPick && ((column, row) => onPick(column, slot(row))),
    start: start && [start[0], slot(start[1])],
  };
}

function mapSheet(map) {
  const { x, y, key } = map;
  const description = `${key.title} by ${x.title} and ${y.title}`;
  const cells = indices(y.labels.length).flatMap((row) =>
    indices(x.labels.length).map((column) => ({ column, row, ...map.cell(column, row) })));
  const layout = mapLayout(map);
  const { across, down } = layout;
  const { side, foot } = mapLabels(layout);
  const picture = drawing(across.size, down.size, description,
    mapCells(cells, key.scale, layout),
    mapCellTexts(cells, key.scale, layout),
    mapCrosses(cells, layout),
    map.isChosen && mapChoice(cells, map.isChosen, layout),
    map.best && mapStar(map.best, layout));
  // Scrolling would put the axis over the last row, so only a map that its names have stretched does it.
  const isTall = y.labels.length > down.cellsInRoom;
  return html("div", { class: "map-frame", style: `--label-size: ${mapLabel().size}px` },
    html("p", { class: "axis-title" }, y.title),
    scroller({ class: sentences("map", isTall && "tall") },
      side, pointable(picture, description, mapSensing(map, layout)),
      html("div", { class: "corner" }), foot),
    html("p", { class: "axis-title across" }, x.title),
    mapKey(key));
}

/** As few equal runs [start, end] as have at most `most` of the `total` each. */
function evenRuns(total, most) {
  const length = Math.ceil(total / Math.ceil(total / most));
  return indices(Math.ceil(total / length)).map((run) => [run * length, Math.min((run + 1) * length, total)]);
}

/** Paper cannot scroll, so there a large map is cut into several. */
function printedParts(map) {
  const { across, down } = mapLayout(map);
  const part = ([left, right], [top, bottom]) => {
    const shifted = (ofCell) => ofCell && ((column, row) => ofCell(left + column, top + row));
    const [column, row] = map.best || [-1, -1];
    return {
      ...map,
      x: { ...map.x, labels: map.x.labels.slice(left, right) },
      y: { ...map.y, labels: map.y.labels.slice(top, bottom) },
      cell: shifted(map.cell),
      isChosen: shifted(map.isChosen),
      best: column >= left && column < right && row >= top && row < bottom && [column - left, row - top],
    };
  };
  return evenRuns(down.texts.length, down.cellsInRoom).flatMap((rows) =>
    evenRuns(across.texts.length, across.cellsInRoom).map((columns) => part(columns, rows)));
}

function heatMap(map) {
  return redrawn(() => (isPrinting ? printedParts(map) : [map]).map(mapSheet));
}
