// What a sweep's points are judged by. A measure's entries are shaped like a result's players, whatever
// their figures mean, so that the same charts can draw them.

function winRateMeasure(isTournament) {
  return {
    entryAt: (point, name) => point?.players.find((player) => player.name === name) ?? {},
    title: (entries) => (isTournament ? `Mean ${rateTitleOf(entries).toLowerCase()}` : rateTitleOf(entries)),
    figure: percent,
    text: rateText,
    axis: rateAxis,
    columns: rateColumns,
  };
}

function lengthMeasure() {
  const { title, of } = meanLength();
  const figure = (length, decimals = 2) => length.toFixed(decimals);
  const column = (entries, key, heading) =>
    entries.some((entry) => isKnown(entry[key])) && numberColumn(heading, (entry) => count(entry[key]));
  return {
    entryAt(point) {
      const { simulated, exact } = point ? of(point.matches[0]) : {};
      return { win_rate: simulated, exact };
    },
    title: () => title,
    figure,
    text: ({ win_rate: simulated, exact }) =>
      `${title.toLowerCase()} ${lengthText({ simulated, exact }) || "unknown"}`,
    axis: (axisTitle) => axis(axisTitle, { type: "linear", grace: "6%" }),
    columns: (entries) => [column(entries, "win_rate", title), column(entries, "exact", "Exact")],
  };
}
