// A metric is what players are judged by, and how to draw it. Its entries are shaped like a result's players,
// with a mean in place of `win_rate` if need be, so that the same charts can draw any metric.

const LOSSES_LEGEND = "Some games are lost. To lose seldom counts first, and the table says how often.";

function winRateMetric(isTournament) {
  return {
    entryOf: (player) => player,
    title: (entries) => (isTournament ? `Mean ${rateTitleOf(entries).toLowerCase()}` : rateTitleOf(entries)),
    figure: percent,
    text: rateText,
    axis: rateAxis,
    columns: rateColumns,
  };
}

/** Whether a player that aims at fewest turns ever lost. Most such games cannot be lost. */
function hasLosses(entry) {
  return lossRateOf(entry) > 0;
}

function lossRateOf(entry) {
  return entry.exact_loss_rate ?? entry.loss_rate;
}

function meanOfEntry({ win_rate: mean, interval, exact }) {
  return { mean, interval, exact };
}

/** `figuresOf(player, match)` gives the figures of a measure. */
function meanMetric(title, figuresOf) {
  return {
    entryOf(player, match) {
      const { mean, interval, exact } = figuresOf(player, match);
      return { ...CONCLUSIONS.losses[match?.id], ...player, win_rate: mean, interval, exact };
    },
    title: () => title,
    figure: (mean, places = 2) => (isSmall(mean, 1) ? mean.toPrecision(places + 1) : mean.toFixed(places)),
    text: (entry) => sentences(
      title.toLowerCase(), meanText(meanOfEntry(entry)) || "unknown",
      hasLosses(entry) && `and loses ${percent(lossRateOf(entry))} of the time`),
    axis: (axisTitle) => axis(axisTitle, { type: "linear", grace: "6%" }),
    columns: (entries) => [
      entries.some(hasLosses) && numberColumn("Lost", (entry) => precisePercent(lossRateOf(entry))),
      ...meanColumns(entries, title, meanOfEntry),
    ],
  };
}

/** What chose the fairest or the shortest point of a sweep. It belongs to a match, and not to a player. */
function costMetric({ name, unit, figures }) {
  const title = unit === "fewest_turns" ? meanLengthTitle() : name;
  if (unit !== "to_win") return meanMetric(title, (_, { id }) => meanOfEntry(figures[id]));
  return {
    ...winRateMetric(false),
    entryOf: (_, { id }) => figures[id],
    title: () => name,
    text: (entry) => `a ${name.toLowerCase()} of ${rateText(entry)}`,
    columns: (entries) => rateColumns(entries, name),
  };
}

/** Its `measureName` lets a table leave out a second column for that measure. */
function playerMetric(name) {
  return { ...meanMetric(`Mean ${name}`, (player) => playerMeasure(player, name)), measureName: name };
}

/** A ranking's row has its own figures, and a player of a match has the match's. */
function lengthMetric() {
  return meanMetric(meanLengthTitle(), (row, match) => (isKnown(row.rank)
    ? { mean: row.mean_turns, interval: row.turns_interval, exact: row.exact_mean_turns }
    : lengthMeasure(match)));
}

function noteMetric(name, owner) {
  return meanMetric(`Mean ${name}`, (_, match) => noteMeasure(match, name, owner));
}

/** What the players of that match are judged by. */
function metricFor(match, isTournament) {
  const aim = aimIn(match);
  if (aim === "to_win") return winRateMetric(isTournament);
  if (aim === "fewest_turns") return lengthMetric();
  if (aim === "most_payoff") return playerMetric("payoff");
  return match.players.length === 1 ? playerMetric("points") : noteMetric("team points");
}

/** A player without partners counts as one. */
function teamCount(match) {
  return (match.rules?.teams ?? match.players).length;
}

function aimIn(match) {
  if (match.rules?.payoffs) return "most_payoff";
  return teamCount(match) === 1 ? GAME.alone : "to_win";
}

/** The win rate of each seat or player, if all teams were equally good. */
function evenShareIn(match) {
  return aimIn(match) === "to_win" && teamCount(match) > 1 ? 1 / teamCount(match) : null;
}
