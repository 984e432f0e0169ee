// Heat maps, which Chart.js lacks. One that is too large scrolls, with its labels kept in view.
//
// A map is described by:
//   x, y       {title, labels, isNumeric}; y runs downward unless it `rises`
//   key        {title, scale, format}, for the bar of colours
//   cell       (column, row) => {value, text, mark}; without a value it is grey, and `mark` is drawn in it
//   describe   (column, row) => the line that is shown beside the cell
//   size       the greatest [width, height] of the cells together, unless their names need more
//   best, start, onPick   optional: the [column, row] to star, the one for the keys, and what a click does

const MAX_CELL = [110, 56];
const LABEL_SIZE = 13;
const LABEL_HEIGHT = 19;
const MAP_PADDING = 12; // For the star.
const GAPS_LEGEND = "Grey has no result; × is a forfeit.";

/** Each name gets room for its label, except on paper, which cannot scroll. Numbers can be skipped. */
function mapAxisLayout({ labels, isNumeric }, room, largestCell, isHorizontal) {
  const fitting = Math.min(largestCell, room / labels.length);
  const cellSize = isNumeric || isPrinting ? fitting : Math.max(fitting, LABEL_HEIGHT);
  const texts = allFitted(labels, Math.min(170, pageWidth() * 0.3), LABEL_SIZE);
  const length = Math.ceil(largest(texts.map((text) => textWidth(text, LABEL_SIZE))));
  const liesAlong = isHorizontal && (isNumeric || length + 6 <= cellSize);
  const extent = liesAlong ? length + 6 : LABEL_HEIGHT;
  // A label at either end is moved inward, by up to half its extent.
  const stride = extent <= cellSize ? 1 : roundStride((1.5 * extent) / cellSize);
  const size = cellSize * labels.length;
  return { texts, liesAlong, extent, stride, cellSize, size, depth: (liesAlong ? LABEL_HEIGHT : length) + 8 };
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
  if (down.cellSize < LABEL_HEIGHT || across.cellSize < LABEL_SIZE) return [];
  const hasRoom = cells.every(({ text }) => !text || textWidth(text, LABEL_SIZE) + 4 <= across.cellSize);
  return cells.map(({ column, row, value, text, mark }) => {
    const fill = isKnown(value) ? scale.ink(value) : theme().ink;
    return (mark || (hasRoom && text)) && svgLabel(mark || text, centre(column, row), { fill });
  });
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

function heatMap(map) {
  const { x, y, key } = map;
  const description = `${key.title} by ${x.title} and ${y.title}`;
  const cells = indices(y.labels.length).flatMap((row) =>
    indices(x.labels.length).map((column) => ({ column, row, ...map.cell(column, row) })));
  return redrawn(() => {
    const layout = mapLayout(map);
    const { across, down } = layout;
    const { side, foot } = mapLabels(layout);
    const picture = drawing(across.size, down.size, description,
      mapCells(cells, key.scale, layout),
      mapCellTexts(cells, key.scale, layout),
      map.best && mapStar(map.best, layout));
    const skipsNames = (!x.isNumeric && across.stride > 1) || (!y.isNumeric && down.stride > 1);
    return html("div", { class: "map-frame" },
      html("p", { class: "axis-title" }, y.title),
      scroller({ class: "map" },
        side, pointable(picture, description, mapSensing(map, layout)),
        html("div", { class: "corner" }), foot),
      html("p", { class: "axis-title across" }, x.title),
      mapKey(key),
      skipsNames && note("The paper has room for only some of the names."));
  });
}
