// A sweep's rates along one parameter. Numbers get a curve with a band; other values have nothing between
// them, so they get separate dots with whiskers.

const MAX_DOTTED_POINTS = 60;

function bandSeries(rows, place) {
  const edge = (end) => ({
    data: rows.map((row, index) => place(row.interval?.[end] ?? null, index)),
    borderWidth: 0, pointRadius: 0, order: 1,
  });
  return [edge(0), { ...edge(1), fill: "-1", backgroundColor: `${theme().blue}38` }];
}

function bestSeries(point) {
  return {
    label: "Best point", data: [point], clip: false, order: -1,
    borderColor: theme().ink, backgroundColor: "transparent", borderWidth: 2.5, pointRadius: 12,
  };
}

function parameterAxis(parameter, isCurve) {
  const { values, labels } = parameter;
  const title = capitalised(parameter.title);
  if (!isCurve) {
    const room = (pageWidth() - 110) / labels.length - 8;
    const isTurned = room < Math.min(80, largest(labels.map((label) => textWidth(label))));
    const ticks = isTurned ? { minRotation: 90, maxRotation: 90, autoSkipPadding: 2 } : { autoSkip: false };
    const shortened = allFitted(labels, isTurned ? 90 : room);
    return axis(title, { type: "category", offset: true, labels: shortened, ticks });
  }
  const ticks = { includeBounds: false, ...(values.every(Number.isInteger) && { precision: 0 }) };
  return axis(title, { type: "linear", min: values[0], max: values.at(-1), ticks });
}

/** `rows` has one entry for each of the parameter's values. `bestIndex` is -1 if none is the best. */
function curveChart(parameter, rows, bestIndex, metric) {
  const title = metric.title(rows);
  const isCurve = parameter.isNumeric && rows.filter((row) => isKnown(rateOf(row))).length > 2;
  const positions = isCurve ? parameter.values : indices(rows.length);
  const place = (rate, index) => ({ x: positions[index], y: rate });
  const radius = !isCurve ? 4.5 : rows.length > MAX_DOTTED_POINTS ? 0 : 2.5;
  const best = rows[bestIndex];
  const configure = () => ({
    type: "line",
    data: {
      datasets: [
        rateSeries(rows, place, { radius, isJoined: isCurve }),
        isCurve ? bandSeries(rows, place) : [],
        best ? bestSeries(place(best.exact ?? best.win_rate, bestIndex)) : [],
      ].flat(),
    },
    options: {
      parsing: false,
      layout: { padding: { right: 14 } },
      scales: { x: parameterAxis(parameter, isCurve), y: metric.axis(title, rows) },
      plugins: { legend: legend(true) },
    },
    plugins: isCurve ? [] : [whiskers(rows, positions, false)],
  });
  return chartBox(`${title} by ${parameter.title}`, CHART_HEIGHT, configure, {
    count: rows.length,
    place: (index, scales) => pixelsOf(scales, positions[index], rateOf(rows[index])),
    describe: (index) => `${parameter.path} = ${parameter.labels[index]}: ${metric.text(rows[index])}`,
  });
}
