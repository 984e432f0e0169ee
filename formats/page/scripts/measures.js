// What players are judged by. A measure's entries are shaped like a result's players, whatever their figures
// mean, so that the same charts can draw them.

function winRateMeasure(isTournament) {
  return {
    entryOf: (player) => player,
    title: (entries) => (isTournament ? `Mean ${rateTitleOf(entries).toLowerCase()}` : rateTitleOf(entries)),
    figure: percent,
    text: rateText,
    axis: rateAxis,
    columns: rateColumns,
  };
}

/** `figuresOf(player, match)` gives the mean, its interval and its exact value. */
function meanMeasure(title, figuresOf) {
  const column = (entries, heading, of) =>
    entries.some((entry) => isKnown(of(entry))) && numberColumn(heading, (entry) => count(of(entry)));
  return {
    entryOf(player, match) {
      const [mean, interval, exact] = figuresOf(player, match);
      return { ...player, win_rate: mean, interval, exact };
    },
    title: () => title,
    figure: (mean, decimals = 2) => mean.toFixed(decimals),
    text: ({ win_rate: simulated, exact }) =>
      `${title.toLowerCase()} ${lengthText({ simulated, exact }) || "unknown"}`,
    axis: (axisTitle) => axis(axisTitle, { type: "linear", grace: "6%" }),
    columns: (entries) => [
      column(entries, title, (entry) => entry.win_rate),
      column(entries, "95% low", (entry) => entry.interval?.[0]),
      column(entries, "95% high", (entry) => entry.interval?.[1]),
      column(entries, "Exact", (entry) => entry.exact),
    ],
  };
}

function pointsMeasure() {
  return meanMeasure("Mean points", (row) => [row.mean_points, row.points_interval, row.exact_points]);
}

/** A ranking's row has its own figures, and a player of a match has the match's. */
function lengthMeasure() {
  const { title, of } = meanLength();
  return meanMeasure(title, (row, match) => (isKnown(row.rank)
    ? [row.mean_turns, row.turns_interval, row.exact_mean_turns]
    : [of(match).simulated, match.turns_interval, of(match).exact]));
}

function measureFor(aim, isTournament) {
  if (aim === "to_win") return winRateMeasure(isTournament);
  return aim === "most_points" ? pointsMeasure() : lengthMeasure();
}

function aimIn(match) {
  return match.players.length === 1 ? GAME.alone : "to_win";
}
