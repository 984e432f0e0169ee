// What a sweep's points are judged by. A measure's entries are shaped like a result's players, whatever
// their figures mean, so that the same charts can draw them.

function winRateMeasure(isTournament) {
  return {
    entryAt: (point, name) => point?.players.find((player) => player.name === name) ?? {},
    merit: (entry) => entry.exact ?? entry.win_rate,
    title: (entries) => (isTournament ? `Mean ${rateTitleOf(entries).toLowerCase()}` : rateTitleOf(entries)),
    figure: percent,
    text: rateText,
    axis: rateAxis,
    columns: rateColumns,
  };
}

/** A player alone always wins, so its best is its quickest. */
function lengthMeasure(kind) {
  const { title, of } = meanLength(kind);
  const figure = (length, decimals = 2) => length.toFixed(decimals);
  const column = (entries, key, heading) =>
    entries.some((entry) => isKnown(entry[key])) && numberColumn(heading, (entry) => count(entry[key]));
  return {
    entryAt(point) {
      const { simulated, exact } = point ? of(point.matches[0]) : {};
      return { win_rate: simulated, exact };
    },
    merit: (entry) => (isKnown(rateOf(entry)) ? -(entry.exact ?? entry.win_rate) : null),
    title: () => title,
    figure,
    text: ({ win_rate: simulated, exact }) =>
      `${title.toLowerCase()} ${lengthText({ simulated, exact }) || "unknown"}`,
    axis: (axisTitle) => axis(axisTitle, { type: "linear", grace: "6%" }),
    columns: (entries) => [column(entries, "win_rate", title), column(entries, "exact", "Exact")],
  };
}

function measureFor({ matches, ranking }) {
  const isAlone = !ranking && matches.every((match) => match.players.length === 1);
  return isAlone ? lengthMeasure(matches[0].game.kind) : winRateMeasure(Boolean(ranking));
}
