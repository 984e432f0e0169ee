// A sweep. The reader picks a player and a point, at first that player's best. The heat map and the curve
// are slices through that point, so any number of parameters can be explored.
//
// The `choice` is {name, best, verdict, doubt, place, x, y}, where x and y number the parameters on the axes.

function bestPointSummary({ measure }, { name, best, verdict, doubt }) {
  return [
    lead(verdict),
    doubt && html("p", { class: "note doubt" }, doubt),
    best && note(`There ${name} has ${measure.text(measure.entryAt(best, name))}.`),
  ];
}

/** Describes the slice along the `free` parameters: what is held still, and whether the best is in it. */
function sliceOf({ parameters }, { best, place }, free) {
  const held = indices(parameters.length).filter((index) => !free.includes(index));
  const setting = (index) => `${parameters[index].path} = ${parameters[index].labels[place[index]]}`;
  const hasBest = Boolean(best) && held.every((index) => best.place[index] === place[index]);
  const caption = sentences(
    held.length > 0 && `At ${held.map(setting).join(", ")}.`,
    best && !hasBest && "The best point is not in this slice.");
  return { hasBest, caption };
}

function sweepHeading(name, measureTitle, parameters) {
  return `${name}'s ${measureTitle.toLowerCase()}, by ${parameters.map(({ title }) => title).join(" and ")}`;
}

function sweepCurveFigure(grid, choice) {
  const { name, best, place, x } = choice;
  const { measure, parameters: { [x]: parameter } } = grid;
  const rows = parameter.values.map((_, i) => measure.entryAt(grid.at(movedAlong(place, x, i)), name));
  const { hasBest, caption } = sliceOf(grid, choice, [x]);
  const hasRates = rows.some((row) => isKnown(rateOf(row)));
  return figure("sweep-curve", sweepHeading(name, measure.title(rows), [parameter]), caption,
    hasRates
      ? curveChart(parameter, rows, hasBest ? best.place[x] : -1, measure)
      : note("No point in this slice has a result."));
}

function sweepMapFigure(grid, choice, onPick) {
  const { name, best, place, x, y } = choice;
  const { measure } = grid;
  const placeAt = (column, row) => movedAlong(movedAlong(place, x, column), y, row);
  // The colours span the whole sweep, so that slices can be compared.
  const entries = grid.points.map((point) => measure.entryAt(point, name));
  const rates = entries.map(rateOf).filter(isKnown);
  const scale = colourScale(SEQUENTIAL_RAMP, smallest(rates), largest(rates));
  const cell = (column, row) => {
    const point = grid.at(placeAt(column, row));
    const value = rateOf(measure.entryAt(point, name));
    if (isKnown(value)) return { value, text: measure.figure(value, 1) };
    return { mark: point?.matches.some((match) => match.fault) && "×" };
  };
  const describe = (column, row) => {
    const point = grid.at(placeAt(column, row));
    if (!point) return "Not played";
    return `${settingsText(point.settings)}: ${measure.text(measure.entryAt(point, name))}`;
  };
  const [across, up] = [grid.parameters[x], grid.parameters[y]];
  const { hasBest, caption } = sliceOf(grid, choice, [x, y]);
  const hasGaps = rates.length < grid.parameters.reduce((cells, { values }) => cells * values.length, 1);
  const legendText = [hasBest && "The star is the best point.", hasGaps && GAPS_LEGEND];
  const title = measure.title(entries);
  return figure("sweep-map", sweepHeading(name, title, [across, up]), [caption, legendText], heatMap({
    x: { ...across, title: capitalised(across.title) },
    y: { ...up, title: capitalised(up.title), rises: true },
    key: { title, scale, format: measure.figure },
    size: [860, 480],
    start: [place[x], place[y]],
    best: hasBest && [best.place[x], best.place[y]],
    cell,
    describe,
    onPick: (column, row) => onPick(placeAt(column, row)),
  }));
}

function sweepTable(grid, { name, best }) {
  const rows = grid.points.map((point) => ({ ...grid.measure.entryAt(point, name), point }));
  const remarks = ({ point }) => [point === best && "best", ...point.matches.map((match) => match.status)];
  return tableFoldedIfLong("points", rows, [
    grid.parameters.map(({ path }) => textColumn(path, (row) => valueText(row.point.settings[path]))),
    grid.measure.columns(rows),
    textColumn("Note", (row) =>
      distinct(remarks(row)).filter((word) => word && word !== "finished").join(", ")),
  ]);
}

function sweepPointSection(grid, point) {
  if (!point) return section("point", "The chosen point", note("This point was never played."));
  return section("point", `At ${settingsText(point.settings)}`,
    grid.isTournament ? tournamentView(point.matches) : studyView(point.matches[0]));
}

/** The pickers change `choice` through `choose`, and `refresh` brings them back in line with it. */
function sweepControls({ parameters }, names, choice, choose) {
  const paths = parameters.map(({ path }) => path);
  const player = picker("player", "Player", names, names.indexOf(choice.name),
    (index) => choose({ name: names[index] }));
  // Putting one axis's parameter on the other swaps them.
  const across = picker("x", "Across", paths, choice.x,
    (x) => choose({ x, y: x === choice.y ? choice.x : choice.y }));
  const up = picker("y", "Up", paths, choice.y,
    (y) => choose({ y, x: y === choice.x ? choice.y : choice.x }));
  const values = parameters.map(({ path, labels }, i) =>
    picker(`value-${i}`, path, labels, 0, (index) => choose({ place: movedAlong(choice.place, i, index) })));
  const refresh = () => {
    across.set(choice.x);
    up.set(choice.y);
    values.forEach((value, i) => value.set(choice.place[i]));
  };
  const elements = [
    controls(names.length > 1 && player.element, paths.length > 1 && [across.element, up.element]),
    controls(html("b", {}, "Chosen point"), values.map((value) => value.element)),
  ];
  return { elements, refresh };
}

function sweepSections(result) {
  const grid = sweepGrid(result);
  const names = distinct(result.matches.flatMap((match) => match.players.map((player) => player.name)));
  // The parameters with the most values make the most telling axes.
  const size = (index) => grid.parameters[index].values.length;
  const [x, y = x] = indices(grid.parameters.length).sort((a, b) => size(b) - size(a));
  const choice = { name: CONCLUSIONS.focus, x, y };
  const [summary, charts, details] = [html("div"), html("div"), html("div")];
  const pickers = sweepControls(grid, names, choice, choose);

  function choose(change) {
    Object.assign(choice, change);
    if ("name" in change) {
      const found = CONCLUSIONS.best_points.find(({ name }) => name === choice.name);
      choice.best = grid.points.find(({ matches }) => matches.some(({ id }) => id === found.point));
      Object.assign(choice, { verdict: found.verdict, doubt: found.doubt });
      choice.place = (choice.best ?? grid.points[0]).place;
    }
    pickers.refresh();
    refill(summary, bestPointSummary(grid, choice));
    const hasResult = grid.points.some((point) => isKnown(rateOf(grid.measure.entryAt(point, choice.name))));
    refill(charts,
      hasResult && choice.x !== choice.y && sweepMapFigure(grid, choice, (place) => choose({ place })),
      hasResult && sweepCurveFigure(grid, choice),
      sweepTable(grid, choice));
    refill(details, sweepPointSection(grid, grid.at(choice.place)));
  }

  choose({ name: choice.name });
  return [section("sweep", "Sweep", summary, pickers.elements, charts), details];
}
