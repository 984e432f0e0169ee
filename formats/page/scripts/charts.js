// The charts that Chart.js draws: rates with intervals, bars and lines.

const CHART_HEIGHT = 360;
const MAX_LABEL_LENGTH = 32;
const MAX_LABELLED_RATES = 12;

function setChartDefaults() {
  Chart.defaults.animation = false;
  Chart.defaults.maintainAspectRatio = false;
  Chart.defaults.locale = "en-US";
  Chart.defaults.color = INK;
  Chart.defaults.borderColor = GRID;
  Chart.defaults.font.size = 14;
  Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
  // Twice the screen's pixels stay sharp on paper.
  Chart.defaults.devicePixelRatio = Math.max(2, window.devicePixelRatio);
}

/** Returns the box that holds the chart: Chart.js takes its size from the canvas's parent. */
function chartBox(description, height, configuration) {
  const canvas = html("canvas", { role: "img", "aria-label": description });
  const box = html("div", { class: "chart", style: `height: ${height}px` }, canvas);
  new Chart(canvas, configuration);
  return box;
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
  return { display: isShown, align: "end", labels, onClick: null };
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
    Object.assign(pen, { strokeStyle: BLUE, lineWidth: 2 }).stroke(path);
    pen.restore();
  };
  return { id: "whiskers", beforeDatasetsDraw: draw };
}

/** A plug-in that writes each rate above its dot, for an audience that cannot point at it. */
function rateLabels(rows, measure) {
  const draw = ({ ctx: pen, scales, chartArea }) => {
    pen.save();
    Object.assign(pen, { fillStyle: INK, strokeStyle: "white", lineWidth: 4, textAlign: "center" });
    pen.font = `600 13px ${Chart.defaults.font.family}`;
    rows.forEach((row, index) => {
      if (!isKnown(rateOf(row))) return;
      const text = measure.figure(rateOf(row));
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
    Object.assign(pen, { strokeStyle: MUTED, lineWidth: 1.5 }).setLineDash([5, 4]);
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
  const hasIntervals = rows.some((row) => row.interval);
  return [
    series("win_rate", hasIntervals ? "Simulated, with 95% interval" : "Simulated", {
      borderColor: BLUE, backgroundColor: BLUE, pointRadius: style.radius, showLine: style.isJoined,
    }),
    series("exact", "Exact", {
      borderColor: VERMILION, backgroundColor: "transparent", borderWidth: 2, pointBorderWidth: 2,
      borderDash: rows.some((row) => isKnown(row.win_rate)) ? [6, 4] : [],
      pointStyle: "rectRot", pointRadius: style.radius * 1.7, showLine: style.isJoined,
    }),
  ].filter(Boolean);
}

/** A line for each row {name, win_rate, interval, exact}. Dots, unlike bars, need no zero on the axis. */
function rateChart(rows, rowTitle, measure, evenShare) {
  const rateTitle = measure.title(rows);
  const isLabelled = rows.length <= MAX_LABELLED_RATES;
  const lineHeight = isLabelled ? 48 : clamp(480 / rows.length, 18, 44);
  const labels = rows.map((row) => shortened(row.name, MAX_LABEL_LENGTH));
  const ticks = { autoSkip: false, font: { size: lineHeight < 22 ? 12 : 14 } };
  const callbacks = {
    title: ([item]) => rows[item.dataIndex].name,
    label: (item) => measure.text(rows[item.dataIndex]),
  };
  return chartBox(`${rateTitle} by ${rowTitle.toLowerCase()}`, 116 + lineHeight * rows.length, {
    type: "line",
    data: { labels, datasets: rateSeries(rows, (rate) => rate, { radius: 4.5, isJoined: false }) },
    options: {
      indexAxis: "y",
      interaction: { mode: "nearest", axis: "y", intersect: false },
      scales: {
        x: measure.axis(rateTitle, [...rows, { exact: evenShare }]),
        y: axis(rowTitle, { offset: true, ticks }),
      },
      plugins: { legend: legend(true), tooltip: { callbacks, filter: (item) => item.datasetIndex === 0 } },
    },
    plugins: [
      evenShare && evenLine(evenShare),
      whiskers(rows, indices(rows.length), true),
      isLabelled && rateLabels(rows, measure),
    ].filter(Boolean),
  });
}

function shareChart(labels, shares, xTitle, yTitle) {
  const bars = {
    data: shares, backgroundColor: BLUE, categoryPercentage: 1, barPercentage: 0.9, maxBarThickness: 110,
  };
  // Left to itself, Chart.js would label the bars 1, 4, 7 and so on.
  const stride = roundStride(labels.length / 16);
  const callback = (index) => ((index + 1) % stride === 0 ? labels[index] : null);
  const ticks = { maxRotation: 0, autoSkipPadding: 24, callback };
  return chartBox(`${yTitle} by ${xTitle.toLowerCase()}`, 300, {
    type: "bar",
    data: { labels, datasets: [bars] },
    options: {
      interaction: { mode: "index", intersect: false },
      scales: { x: axis(xTitle, { grid: { display: false }, ticks }), y: percentAxis(yTitle) },
      plugins: { legend: legend(false), tooltip: { callbacks: { label: (item) => percent(item.raw) } } },
    },
  });
}

/** Each series is a Chart.js data set of {x, y} points. Dashes tell them apart where colour cannot. */
function lineChart(series, x, y, plugins = []) {
  const dashes = [[], [9, 4], [2, 3]];
  const datasets = series.map((line, index) => ({
    borderColor: playerColour(index), backgroundColor: playerColour(index), borderWidth: 2.5,
    borderDash: dashes[index % dashes.length], pointRadius: 0, ...line,
  }));
  const key = { display: series.length > 1, align: "end", labels: { boxHeight: 0 } };
  return chartBox(`${y.title.text} by ${x.title.text.toLowerCase()}`, 300, {
    type: "line",
    data: { datasets },
    options: { scales: { x, y }, plugins: { legend: key, tooltip: { enabled: false } } },
    plugins,
  });
}
