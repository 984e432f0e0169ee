// Heat maps, which Chart.js lacks. They are SVG, so that small labels stay sharp at any size.
//
// A map is described by:
//   x, y       {title, labels}; y runs downward unless it `rises`
//   key        {title, scale, format}, for the bar of colours
//   cell       (column, row) => {value, text, mark}; without a value it is grey, and `mark` is drawn in it
//   describe   (column, row) => the line shown under the map while the pointer is on the cell
//   size       the greatest [width, height] of the cells together
//   best, onPick   optional: the [column, row] to star, and what a click on a cell does

const MAX_CELL_WIDTH = 110;
const MAX_CELL_HEIGHT = 56;
const MIN_NAMED_CELL = 8;
const MAX_MAP_LABEL_LENGTH = 22;
const KEY_WIDTH = 120;
const GAPS_LEGEND = "Grey has no result; × is a forfeit.";
const CHARACTER_WIDTH = 0.62; // Of the font size, for a wide sans-serif face.

/** Names are all shown while they can be read at all. Numbers can be skipped, and so stay large. */
function mapAxisLayout({ labels, isNumeric }, cellSize, isHorizontal) {
  const texts = labels.map((label) => shortened(label, MAX_MAP_LABEL_LENGTH));
  const fontSize = isNumeric ? 14 : clamp(cellSize, MIN_NAMED_CELL, 14);
  const length = largest(texts.map((text) => text.length)) * fontSize * CHARACTER_WIDTH;
  const isTurned = isHorizontal && !isNumeric && length > cellSize;
  const liesAlong = isHorizontal && !isTurned;
  const room = (liesAlong ? length : fontSize) + (isNumeric ? 14 : 0);
  const stride = roundStride(room / cellSize);
  return { texts, fontSize, isTurned, stride, cellSize, depth: (liesAlong ? fontSize : length) + 44 };
}

function mapLayout({ x, y, size }) {
  const across = mapAxisLayout(x, Math.min(MAX_CELL_WIDTH, size[0] / x.labels.length), true);
  const down = mapAxisLayout(y, Math.min(MAX_CELL_HEIGHT, size[1] / y.labels.length), false);
  const slot = (row) => (y.rises ? y.labels.length - 1 - row : row);
  return {
    across,
    down,
    slot,
    width: across.cellSize * x.labels.length,
    height: down.cellSize * y.labels.length,
    centre: (column, row) => [(column + 0.5) * across.cellSize, (slot(row) + 0.5) * down.cellSize],
  };
}

function svgLabel(text, [x, y], { anchor = "middle", isTurned = false, ...attributes } = {}) {
  const transform = `translate(${x} ${y})${isTurned ? " rotate(-90)" : ""}`;
  return svg("text", { transform, "text-anchor": anchor, dy: "0.35em", ...attributes }, text);
}

/** One path for each colour, in place of an element for each cell, keeps 10,000 cells quick. */
function mapCells(cells, scale, { across, down, slot }) {
  const byFill = groupBy(cells, (cell) => (isKnown(cell.value) ? scale.fill(cell.value) : NO_VALUE));
  const square = (cell) => `M${cell.column} ${slot(cell.row)}h1v1h-1z`;
  return svg("g", { class: "cells", transform: `scale(${across.cellSize} ${down.cellSize})` },
    [...byFill].map(([fill, group]) => svg("path", { fill, d: group.map(square).join("") })));
}

function hasRoomForText({ across, down }) {
  return across.cellSize >= 46 && down.cellSize >= 20;
}

function mapCellTexts(cells, scale, { across, down, centre }) {
  const hasRoom = hasRoomForText({ across, down });
  return cells.map(({ column, row, value, text, mark }) => {
    const fill = isKnown(value) ? scale.ink(value) : INK;
    const style = { fill, "font-size": Math.min(14, across.cellSize * 1.3, down.cellSize * 1.3) };
    return (mark || (hasRoom && text)) && svgLabel(mark || text, centre(column, row), style);
  });
}

function mapAxes({ x, y }, { across, down, width, height, centre }) {
  const ticks = ({ texts, stride, fontSize }, place, style) =>
    svg("g", { "font-size": fontSize },
      texts.map((text, index) => index % stride === 0 && svgLabel(text, place(index), style)));
  const xStyle = across.isTurned ? { anchor: "end", isTurned: true } : {};
  return [
    svg("rect", { class: "frame", width, height }),
    ticks(across, (column) => [centre(column, 0)[0], height + (across.isTurned ? 6 : 14)], xStyle),
    ticks(down, (row) => [-6, centre(0, row)[1]], { anchor: "end" }),
    svgLabel(x.title, [width / 2, height + across.depth - 14], { class: "axis-title" }),
    svgLabel(y.title, [14 - down.depth, height / 2], { class: "axis-title", isTurned: true }),
  ];
}

function mapKey({ title, scale, format }, left, top, height) {
  const valueAt = (share) => scale.high - share * (scale.high - scale.low);
  const stripe = (step) => svg("rect", {
    y: (step * height) / RAMP_STEPS, width: 16, height: height / RAMP_STEPS + 0.5,
    fill: scale.fill(valueAt(step / (RAMP_STEPS - 1))),
  });
  const tick = (share) => svgLabel(format(valueAt(share)), [22, share * height], { anchor: "start" });
  const tickWidth = largest([0, 1].map((share) => format(valueAt(share)).length)) * 14 * CHARACTER_WIDTH;
  const titleAt = Math.min(tickWidth + 44, KEY_WIDTH - 22);
  return svg("g", { transform: `translate(${left} ${top})` },
    svg("g", { class: "cells" }, indices(RAMP_STEPS).map(stripe)),
    [0, 0.25, 0.5, 0.75, 1].map(tick),
    svgLabel(title, [titleAt, height / 2], { class: "axis-title", isTurned: true }));
}

/** A cell with room for its number is outlined, and wears the star on its corner. */
function mapStar([column, row], layout) {
  const [x, y] = layout.centre(column, row);
  const [width, height] = hasRoomForText(layout) ? [layout.across.cellSize, layout.down.cellSize] : [0, 0];
  const corner = (index) => {
    const [radius, angle] = [index % 2 === 0 ? 11 : 4.5, (index * Math.PI) / 5];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  };
  return svg("g", { transform: `translate(${x - width / 2} ${y - height / 2})` },
    svg("rect", { class: "outline", width, height }),
    svg("polygon", { class: "star", points: indices(10).map(corner).join(" ") }));
}

/** An invisible sheet over the cells, which works out from the pointer's place which cell it is on. */
function mapSensor(map, { width, height, slot }, readout) {
  const sheet = svg("rect", { class: "sensor", width, height, fill: "transparent" });
  const cellAt = (event) => {
    const box = sheet.getBoundingClientRect();
    const index = (share, { labels }) => clamp(Math.floor(share * labels.length), 0, labels.length - 1);
    const column = index((event.clientX - box.left) / box.width, map.x);
    return [column, slot(index((event.clientY - box.top) / box.height, map.y))];
  };
  sheet.addEventListener("pointermove", (event) => refill(readout, map.describe(...cellAt(event))));
  sheet.addEventListener("click", (event) => map.onPick?.(...cellAt(event)));
  return sheet;
}

function heatMap(map) {
  const layout = mapLayout(map);
  const { across, down, width, height } = layout;
  const cells = indices(map.y.labels.length).flatMap((row) =>
    indices(map.x.labels.length).map((column) => ({ column, row, ...map.cell(column, row) })));
  const readout = html("p", { class: "readout note" }, "Point at a cell to read it.");
  const keyHeight = clamp(height, 200, 360);
  const top = 14 + Math.max(0, keyHeight - height) / 2;
  const picture = drawing(
    down.depth + width + KEY_WIDTH + 10, top * 2 + height + across.depth - 14,
    `${map.key.title} by ${map.x.title} and ${map.y.title}`,
    svg("g", { transform: `translate(${down.depth} ${top})` },
      mapCells(cells, map.key.scale, layout),
      mapCellTexts(cells, map.key.scale, layout),
      mapAxes(map, layout),
      mapKey(map.key, width + 20, (height - keyHeight) / 2, keyHeight),
      map.best && mapStar(map.best, layout),
      mapSensor(map, layout, readout)));
  return [picture, readout];
}
