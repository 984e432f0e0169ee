// The charts that Chart.js draws: rates with intervals, bars and lines.

const CHART_HEIGHT = 360;
const MAX_LABELLED_RATES = 12;

function setChartDefaults() {
  Chart.defaults.animation = false;
  Chart.defaults.responsive = false;
  Chart.defaults.events = [];
  Chart.defaults.locale = "en-US";
  Chart.defaults.font.size = 14;
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  // Twice the screen's pixels stay sharp on paper.
  Chart.defaults.devicePixelRatio = Math.max(2, window.devicePixelRatio);
}

/** `configure()` gives Chart.js's configuration. The `items` can be read: {count, place(index, scales),
 * describe(index)}, and they run from left to right unless they are `rows`. */
function chartBox(description, height, configure, items) {
  return redrawn(() => {
    const canvas = html("canvas", { role: "img", "aria-label": description, width: pageWidth(), height });
    const configuration = configure();
    for (const [name, { title, ticks }] of Object.entries(configuration.options.scales)) {
      const room = (name === "x" ? pageWidth() : height) * 0.6;
      const fit = title && { ...title, text: fitted(title.text, room, 15) };
      const scale = { title: fit, ticks: { maxRotation: 0, autoSkipPadding: 12, ...ticks } };
      configuration.options.scales[name] = { ...configuration.options.scales[name], ...scale };
    }
    const { scales } = new Chart(canvas, configuration);
    const along = items.areRows ? 1 : 0;
    const places = indices(items.count).map((index) => items.place(index, scales));
    const nearest = (point) => {
      const gaps = places.map((place) => Math.abs(place[along] - point[along]));
      return gaps.indexOf(smallest(gaps));
    };
    return pointable(canvas, description, {
      columns: items.areRows ? 1 : items.count,
      rows: items.areRows ? items.count : 1,
      at: (...point) => (items.areRows ? [0, nearest(point)] : [nearest(point), 0]),
      centre: (...cell) => places[cell[along]],
      describe: (...cell) => items.describe(cell[along]),
    });
  });
}

/** Where a point is drawn. One without a value is read at the start of its axis. */
function pixelsOf(scales, x, y) {
  return [[scales.x, x], [scales.y, y]].map(([scale, value]) => scale.getPixelForValue(value ?? scale.min));
}

function chartIn(box) {
  return Chart.getChart(box.querySelector("canvas"));
}

function axis(title, options = {}) {
  return { title: { display: true, text: title, font: { size: 15, weight: 600 } }, ...options };
}

function wholeNumberAxis(title, options = {}) {
  return axis(title, { type: "linear", ticks: { precision: 0 }, ...options });
}

function percentAxis(title, options = {}) {
  return axis(title, { type: "linear", ticks: { callback: shortPercent }, ...options });
}

/** Close around the rates and their intervals, but never outside 0 to 100%. */
function rateAxis(title, rows) {
  const rates = rows.flatMap((row) => [row.win_rate, row.exact, ...(row.interval ?? [])]).filter(isKnown);
  const [low, high] = [smallest(rates), largest(rates)];
  const margin = (high - low) * 0.06 || 0.01;
  const limits = { suggestedMin: Math.max(0, low - margin), suggestedMax: Math.min(1, high + margin) };
  return percentAxis(title, limits);
}

function legend(isShown) {
  const labels = { usePointStyle: true, boxHeight: 9, padding: 18, filter: (item) => Boolean(item.text) };
  return { display: isShown, align: "end", labels };
}

/** Chart.js has no error bars. This plug-in draws each row's interval along the axis of rates. */
function whiskers(rows, positions, isHorizontal) {
  const draw = ({ ctx: pen, scales }) => {
    const [rateScale, rowScale] = isHorizontal ? [scales.x, scales.y] : [scales.y, scales.x];
    const point = (along, across) => (isHorizontal ? [along, across] : [across, along]);
    const path = new Path2D();
    const segment = (from, to) => {
      path.moveTo(...from);
      path.lineTo(...to);
    };
    rows.forEach((row, index) => {
      if (!row.interval) return;
      const across = rowScale.getPixelForValue(positions[index]);
      const ends = row.interval.map((rate) => rateScale.getPixelForValue(rate));
      segment(point(ends[0], across), point(ends[1], across));
      for (const end of ends) segment(point(end, across - 6), point(end, across + 6));
    });
    pen.save();
    Object.assign(pen, { strokeStyle: theme().blue, lineWidth: 2 }).stroke(path);
    pen.restore();
  };
  return { id: "whiskers", beforeDatasetsDraw: draw };
}

/** A plug-in that writes each rate above its dot, for an audience that cannot point at it. */
function rateLabels(rows, metric) {
  const draw = ({ ctx: pen, scales, chartArea }) => {
    pen.save();
    const { ink, paper } = theme();
    Object.assign(pen, { fillStyle: ink, strokeStyle: paper, lineWidth: 4, textAlign: "center" });
    pen.font = `600 13px ${Chart.defaults.font.family}`;
    rows.forEach((row, index) => {
      if (!isKnown(rateOf(row))) return;
      const text = metric.figure(rateOf(row));
      const margin = pen.measureText(text).width / 2;
      const dot = scales.x.getPixelForValue(rateOf(row));
      const x = clamp(dot, chartArea.left + margin, chartArea.right - margin);
      const y = scales.y.getPixelForValue(index) - 13;
      pen.strokeText(text, x, y);
      pen.fillText(text, x, y);
    });
    pen.restore();
  };
  return { id: "rate-labels", afterDatasetsDraw: draw };
}

function evenLineLegend(share) {
  return `The dashed line is an even share, ${shortPercent(Number(share.toPrecision(4)))}.`;
}

/** A plug-in that draws a dashed line at the rate that equal players would have. */
function evenLine(share) {
  const draw = ({ ctx: pen, scales, chartArea }) => {
    const x = scales.x.getPixelForValue(share);
    pen.save();
    Object.assign(pen, { strokeStyle: theme().muted, lineWidth: 1.5 }).setLineDash([5, 4]);
    pen.stroke(new Path2D(`M${x} ${chartArea.top}V${chartArea.bottom}`));
    pen.restore();
  };
  return { id: "even-line", beforeDatasetsDraw: draw };
}

/** Dots for simulated rates and open diamonds for exact ones. `place(rate, index)` makes a data point. */
function rateSeries(rows, place, style) {
  const series = (key, label, look) =>
    rows.some((row) => isKnown(row[key])) &&
    { label, data: rows.map((row, index) => place(row[key] ?? null, index)), clip: false, ...look };
  const { blue, vermilion } = theme();
  const hasIntervals = rows.some((row) => row.interval);
  return [
    series("win_rate", hasIntervals ? "Simulated, with 95% interval" : "Simulated", {
      borderColor: blue, backgroundColor: blue, pointRadius: style.radius, showLine: style.isJoined,
    }),
    series("exact", "Exact", {
      borderColor: vermilion, backgroundColor: "transparent", borderWidth: 2, pointBorderWidth: 2,
      borderDash: rows.some((row) => isKnown(row.win_rate)) ? [6, 4] : [],
      pointStyle: "rectRot", pointRadius: style.radius * 1.7, showLine: style.isJoined,
    }),
  ].filter(Boolean);
}

/** A line for each row {name, win_rate, interval, exact}. Dots, unlike bars, need no zero on the axis. */
function rateChart(rows, rowTitle, metric, evenShare) {
  const rateTitle = metric.title(rows);
  const isLabelled = rows.length <= MAX_LABELLED_RATES;
  const lineHeight = isLabelled ? 48 : clamp(480 / rows.length, 20, 44);
  const size = lineHeight < 24 ? 12 : 14;
  const configure = () => ({
    type: "line",
    data: {
      labels: allFitted(rows.map((row) => row.name), Math.min(300, pageWidth() * 0.36), size),
      datasets: rateSeries(rows, (rate) => rate, { radius: 4.5, isJoined: false }),
    },
    options: {
      indexAxis: "y",
      scales: {
        x: metric.axis(rateTitle, [...rows, { exact: evenShare }]),
        y: { offset: true, ticks: { autoSkip: false, font: { size } } },
      },
      plugins: { legend: legend(true) },
    },
    plugins: [
      evenShare && evenLine(evenShare),
      whiskers(rows, indices(rows.length), true),
      isLabelled && rateLabels(rows, metric),
    ].filter(Boolean),
  });
  return chartBox(`${rateTitle} by ${rowTitle.toLowerCase()}`, 130 + lineHeight * rows.length, configure, {
    count: rows.length,
    areRows: true,
    place: (index, scales) => pixelsOf(scales, rateOf(rows[index]), index),
    describe: (index) => `${rows[index].name}: ${metric.text(rows[index])}`,
  });
}

function shareChart(labels, shares, xTitle, yTitle) {
  const configure = () => {
    const bars = { categoryPercentage: 1, barPercentage: 0.9, maxBarThickness: 110 };
    // Left to itself, Chart.js would label the bars 1, 4, 7 and so on.
    const room = largest(labels.map((label) => textWidth(label))) + 24;
    const stride = roundStride((labels.length * room) / (pageWidth() - 100));
    const callback = (index) => ((index + 1) % stride === 0 ? labels[index] : null);
    const x = axis(xTitle, { grid: { display: false }, ticks: { callback, autoSkip: false } });
    return {
      type: "bar",
      data: { labels, datasets: [{ data: shares, backgroundColor: theme().blue, ...bars }] },
      options: {
        layout: { padding: { right: room / 2 } },
        scales: { x, y: percentAxis(yTitle) },
        plugins: { legend: legend(false) },
      },
    };
  };
  return chartBox(`${yTitle} by ${xTitle.toLowerCase()}`, 300, configure, {
    count: shares.length,
    place: (index, scales) => pixelsOf(scales, index, shares[index]),
    describe: (index) => `${xTitle} ${labels[index]}: ${percent(shares[index])}`,
  });
}

/** Each series is a Chart.js data set of points at the same x. Dashes tell them apart where colour cannot. */
function lineChart(series, x, y, { plugins = [], format = count } = {}) {
  const dashes = [[], [9, 4], [2, 3]];
  const configure = () => {
    const labels = allFitted(series.map(({ label }) => label), Math.min(220, pageWidth() / 2 - 70));
    const datasets = series.map((line, index) => ({
      borderColor: playerColour(index), backgroundColor: playerColour(index), borderWidth: 2.5,
      borderDash: dashes[index % dashes.length], pointRadius: 0, ...line, label: labels[index],
    }));
    const key = { display: series.length > 1, align: "end", labels: { boxHeight: 0, padding: 12 } };
    const options = { scales: { x, y }, plugins: { legend: key } };
    return { type: "line", data: { datasets }, options, plugins };
  };
  const [{ data: points }] = series;
  return chartBox(`${y.title.text} by ${x.title.text.toLowerCase()}`, 290 + 14 * series.length, configure, {
    count: points.length,
    place: (index, scales) => pixelsOf(scales, points[index].x, Math.min(points[index].y, scales.y.max)),
    describe: (index) => [`${x.title.text} ${count(points[index].x)}`,
      ...series.map(({ label, data }) => `${label}: ${format(data[index].y)}`)].join("\n"),
  });
}
