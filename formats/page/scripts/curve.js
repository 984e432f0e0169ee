// A sweep's rates along one parameter. Numbers get a curve with a band; other values have nothing between
// them, so they get separate dots with whiskers.

const MAX_DOTTED_POINTS = 60;

function bandSeries(rows, place) {
  const edge = (end) => ({
    data: rows.map((row, index) => place(row.interval?.[end] ?? null, index)),
    borderWidth: 0, pointRadius: 0, pointHoverRadius: 0, order: 1,
  });
  return [edge(0), { ...edge(1), fill: "-1", backgroundColor: `${BLUE}38` }];
}

function bestSeries(point) {
  return {
    label: "Best point", data: [point], clip: false, order: -1,
    borderColor: INK, backgroundColor: "transparent", borderWidth: 2.5, pointRadius: 12, pointHoverRadius: 12,
  };
}

function parameterAxis(parameter, isCurve) {
  const { values, labels } = parameter;
  const title = capitalised(parameter.title);
  if (!isCurve) {
    const shortLabels = labels.map((label) => shortened(label, MAX_LABEL_LENGTH));
    return axis(title, { type: "category", offset: true, labels: shortLabels });
  }
  const ticks = { includeBounds: false, ...(values.every(Number.isInteger) && { precision: 0 }) };
  return axis(title, { type: "linear", min: values[0], max: values.at(-1), ticks });
}

/** `rows` has one entry for each of the parameter's values. `bestIndex` is -1 if none is the best. */
function curveChart(parameter, rows, bestIndex, measure) {
  const title = measure.title(rows);
  const isCurve = parameter.isNumeric && rows.filter((row) => isKnown(rateOf(row))).length > 2;
  const positions = isCurve ? parameter.values : indices(rows.length);
  const place = (rate, index) => ({ x: positions[index], y: rate, index });
  const radius = !isCurve ? 4.5 : rows.length > MAX_DOTTED_POINTS ? 0 : 2.5;
  const best = rows[bestIndex];
  const datasets = [
    rateSeries(rows, place, { radius, isJoined: isCurve }),
    isCurve ? bandSeries(rows, place) : [],
    best ? bestSeries(place(best.exact ?? best.win_rate, bestIndex)) : [],
  ].flat();
  const callbacks = {
    title: ([item]) => item && `${parameter.path} = ${parameter.labels[item.raw.index]}`,
    label: (item) => measure.text(rows[item.raw.index]),
  };
  return chartBox(`${title} by ${parameter.title}`, CHART_HEIGHT, {
    type: "line",
    data: { datasets },
    options: {
      parsing: false,
      layout: { padding: { right: 14 } },
      interaction: { mode: "nearest", axis: "x", intersect: false },
      scales: { x: parameterAxis(parameter, isCurve), y: measure.axis(title, rows) },
      plugins: { legend: legend(true), tooltip: { callbacks, filter: (item) => item.datasetIndex === 0 } },
    },
    plugins: isCurve ? [] : [whiskers(rows, positions, false)],
  });
}
