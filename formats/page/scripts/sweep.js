// A sweep. The reader picks a subject and a point, at first the best. The heat map and the curve are slices
// through that point, so any number of parameters can be explored.
//
// The `choice` is {subject, best, verdict, doubt, place, x, y}; x and y number the parameters on the axes.

function bestPointSummary({ subject: { owner, metric, entryAt }, best, verdict, doubt }) {
  const entry = entryAt(best);
  return [
    lead(verdict),
    doubt && html("p", { class: "doubt" }, doubt),
    isKnown(rateOf(entry)) && note(owner ? `There ${owner}` : "That point", `has ${metric.text(entry)}.`),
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

function sweepHeading({ owner }, metricTitle, parameters) {
  const what = owner ? `${owner}'s ${metricTitle.toLowerCase()}` : metricTitle;
  return `${what}, by ${parameters.map(({ title }) => title).join(" and ")}`;
}

function sweepCurveFigure(grid, choice) {
  const { subject, best, place, x } = choice;
  const [{ metric }, parameter] = [subject, grid.parameters[x]];
  const rows = parameter.values.map((_, i) => subject.entryAt(grid.at(movedAlong(place, x, i))));
  const { hasBest, caption } = sliceOf(grid, choice, [x]);
  const hasRates = rows.some((row) => isKnown(rateOf(row)));
  return figure("sweep-curve", sweepHeading(subject, metric.title(rows), [parameter]),
    [caption, rows.some(hasLosses) && LOSSES_LEGEND],
    hasRates
      ? curveChart(parameter, rows, hasBest ? best.place[x] : -1, metric)
      : note("No point in this slice has a result."));
}

function sweepMapFigure(grid, choice, onPick) {
  const { subject, best, place, x, y } = choice;
  const { metric } = subject;
  const placeAt = (column, row) => movedAlong(movedAlong(place, x, column), y, row);
  // The colours span the whole sweep, so that slices can be compared.
  const entries = grid.points.map((point) => subject.entryAt(point));
  const rates = entries.map(rateOf).filter(isKnown);
  const scale = colourScale(SEQUENTIAL_RAMP, smallest(rates), largest(rates));
  const cell = (column, row) => {
    const point = grid.at(placeAt(column, row));
    const value = rateOf(subject.entryAt(point));
    if (isKnown(value)) return { value, text: metric.figure(value, 1) };
    return { isCrossed: point?.matches.some((match) => match.fault) };
  };
  const describe = (column, row) => {
    const point = grid.at(placeAt(column, row));
    if (!point) return "Not played";
    return `${settingsText(point.settings)}: ${metric.text(subject.entryAt(point))}`;
  };
  const [across, up] = [grid.parameters[x], grid.parameters[y]];
  const { hasBest, caption } = sliceOf(grid, choice, [x, y]);
  const hasGaps = rates.length < grid.parameters.reduce((cells, { values }) => cells * values.length, 1);
  const legendText = [
    "The chosen point has a white frame.",
    hasBest && "The star is the best.",
    hasGaps && GAPS_LEGEND,
    entries.some(hasLosses) && LOSSES_LEGEND,
  ];
  const title = metric.title(entries);
  return figure("sweep-map", sweepHeading(subject, title, [across, up]), [caption, legendText], heatMap({
    x: { ...across, title: capitalised(across.title) },
    y: { ...up, title: capitalised(up.title), rises: true },
    key: { title, scale, format: metric.figure },
    size: [860, 480],
    start: [place[x], place[y]],
    best: hasBest && [best.place[x], best.place[y]],
    cell,
    describe,
    isChosen: (column, row) => column === place[x] && row === place[y],
    onPick: (column, row) => onPick(placeAt(column, row)),
  }));
}

function sweepTable(grid, { subject, best }) {
  const rows = grid.points.map((point) => ({ ...subject.entryAt(point), point }));
  const remarks = ({ point }) => [point === best && "best", ...point.matches.map((match) => match.status)];
  return tableFoldedIfLong("points", rows, [
    grid.parameters.map(({ path }) => textColumn(path, (row) => valueText(row.point.settings[path]))),
    subject.metric.columns(rows),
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
function sweepControls({ parameters }, subjects, choice, choose) {
  const paths = parameters.map(({ path }) => path);
  const hasOnlyPlayers = subjects.every(({ label, owner }) => label === owner);
  const subject = picker("player", hasOnlyPlayers ? "Player" : "Figure or player",
    subjects.map(({ label }) => label), subjects.indexOf(choice.subject),
    (index) => choose({ subject: subjects[index] }));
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
    controls(subjects.length > 1 && subject.element, paths.length > 1 && [across.element, up.element]),
    controls(html("b", {}, "Chosen point"), values.map((value) => value.element)),
  ];
  return { elements, refresh };
}

function sweepSections(result) {
  const grid = sweepGrid(result);
  const names = distinct(result.matches.flatMap((match) => match.players.map((player) => player.name)));
  const subjects = names.map((name) => playerSubject(name, grid));
  if (!grid.isTournament) subjects.push(...noteSubjects(result.matches));
  const { costs } = CONCLUSIONS;
  if (costs) subjects.unshift(matchSubject(costs.name, costMetric(costs)));
  // The parameters with the most values make the most telling axes.
  const size = (index) => grid.parameters[index].values.length;
  const [x, y = x] = indices(grid.parameters.length).sort((a, b) => size(b) - size(a));
  const choice = { subject: subjects.find(({ name }) => name === CONCLUSIONS.focus), x, y };
  const [summary, charts, details] = [html("div"), html("div"), html("div")];
  const pickers = sweepControls(grid, subjects, choice, choose);

  function choose(change) {
    Object.assign(choice, change);
    if ("subject" in change) {
      const found = CONCLUSIONS.best_points.find(({ name }) => name === choice.subject.name);
      choice.best = grid.points.find(({ matches }) => matches.some(({ id }) => id === found.point));
      Object.assign(choice, { verdict: found.verdict, doubt: found.doubt });
      choice.place = (choice.best ?? grid.points[0]).place;
    }
    pickers.refresh();
    refill(summary, bestPointSummary(choice));
    const hasResult = grid.points.some((point) => isKnown(rateOf(choice.subject.entryAt(point))));
    refill(charts,
      hasResult && choice.x !== choice.y && sweepMapFigure(grid, choice, (place) => choose({ place })),
      hasResult && sweepCurveFigure(grid, choice),
      sweepTable(grid, choice));
    refill(details, sweepPointSection(grid, grid.at(choice.place)));
  }

  choose({ subject: choice.subject });
  return [section("sweep", "Sweep", summary, pickers.elements, charts), details];
}
