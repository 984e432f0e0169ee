// What players are judged by. A measure's entries are shaped like a result's players, whatever their figures
// mean, so that the same charts can draw them.

const LOSSES_LEGEND = "Some games are lost. To lose seldom counts first, and the table says how often.";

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

/** Of a player that aims at fewest turns. Most such games cannot be lost, and then nothing is said. */
function hasLosses(entry) {
  return lossRateOf(entry) > 0;
}

function lossRateOf(entry) {
  return entry.exact_loss_rate ?? entry.loss_rate;
}

/** `figuresOf(player, match)` gives the mean, its interval and its exact value. */
function meanMeasure(title, figuresOf) {
  const column = (entries, heading, of) =>
    entries.some((entry) => isKnown(of(entry))) && numberColumn(heading, (entry) => count(of(entry)));
  return {
    entryOf(player, match) {
      const [mean, interval, exact] = figuresOf(player, match);
      return { ...CONCLUSIONS.losses[match?.id], ...player, win_rate: mean, interval, exact };
    },
    title: () => title,
    figure: (mean, places = 2) => (isSmall(mean, 1) ? mean.toPrecision(places + 1) : mean.toFixed(places)),
    text: (entry) => sentences(
      title.toLowerCase(), lengthText({ simulated: entry.win_rate, exact: entry.exact }) || "unknown",
      hasLosses(entry) && `and loses ${percent(lossRateOf(entry))} of the time`),
    axis: (axisTitle) => axis(axisTitle, { type: "linear", grace: "6%" }),
    columns: (entries) => [
      entries.some(hasLosses) && numberColumn("Lost", (entry) => precisePercent(lossRateOf(entry))),
      column(entries, title, (entry) => entry.win_rate),
      column(entries, "95% low", (entry) => entry.interval?.[0]),
      column(entries, "95% high", (entry) => entry.interval?.[1]),
      column(entries, "Exact", (entry) => entry.exact),
    ],
  };
}

/** What chose the fairest or the shortest point of a sweep. It belongs to a match, and not to a player. */
function costMeasure({ name, is_share: isShare, figures }) {
  if (!isShare) {
    const figuresOf = (_, { id }) => [figures[id].win_rate, figures[id].interval, figures[id].exact];
    return meanMeasure(meanLength().title, figuresOf);
  }
  return {
    ...winRateMeasure(false),
    entryOf: (_, { id }) => figures[id],
    title: () => name,
    text: (entry) => `a ${name.toLowerCase()} of ${rateText(entry)}`,
    columns: (entries) => rateColumns(entries, name),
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
    : [of(match).simulated, match[`${GAME.length_key}_interval`], of(match).exact]));
}

function measureFor(aim, isTournament) {
  if (aim === "to_win") return winRateMeasure(isTournament);
  return aim === "most_points" ? pointsMeasure() : lengthMeasure();
}

function aimIn(match) {
  return match.players.length === 1 ? GAME.alone : "to_win";
}
