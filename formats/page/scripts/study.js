// One match: who wins, how long the games last, and what each seat is worth.

const MAX_DRAWN_PLAYERS = 40;
const OPEN_ENDED_BUCKET = 255;
const VISIBLE_BAR = 0.002; // Of the tallest.
const SEATINGS = { fixed: "fixed", rotate: "rotated", mirror: "rotated, with the same dice from each seat" };

function bestFirst(rows) {
  return [...rows].sort((a, b) => (rateOf(b) ?? -1) - (rateOf(a) ?? -1));
}

function rateTitleOf(rows) {
  return rows.some((row) => isKnown(row.win_rate)) ? "Win rate" : "Win chance";
}

function teamText(seats) {
  return `${seats.length > 1 ? "seats" : "seat"} ${nameList(seats.map((seat) => count(seat + 1)))}`;
}

function matchFacts(match) {
  return facts([
    ["Game", rulesText(match.game)],
    ["Parameters", settingsText(match.parameters)],
    ["Seating", SEATINGS[match.seating]],
    ["Teams", match.rules?.teams?.map(teamText).join(" against ")],
    ["Status", match.status !== "finished" && match.status],
    ["Games", isKnown(match.games) && count(match.games)],
    ["Unfinished", match.unfinished > 0 && count(match.unfinished)],
    ["Won by no one", teamCount(match) > 1 && match.no_winner > 0 && count(match.no_winner)],
    ["Ties that order decides", match.players.length > 1 && sentences(
      match.games > 0 && isKnown(match.ties) && `${count(match.ties)} (${percent(match.ties / match.games)})`,
      isKnown(match.exact_tie_chance) && `exact chance ${precisePercent(match.exact_tie_chance)}`)],
    ["Error of exact figures", match.exact_error && `${match.exact_error.toExponential(0)} or so at most`],
    [meanLengthTitle(), meanText(lengthMeasure(match))],
  ]);
}

function playersTable(match) {
  const metric = metricFor(match, false);
  const players = match.players.map((player) => metric.entryOf(player, match));
  const countsWins = ["to_win", "most_payoff"].includes(aimIn(match));
  const meanColumn = (name) => isKnown(playerMeasure(players[0], name).mean) &&
    numberColumn(`Mean ${name}`, (player) => count(playerMeasure(player, name).mean));
  return tableFoldedIfLong("players", players, [
    textColumn("Player", (player) => player.name),
    textColumn("Strategy", (player) => player.strategy),
    players.some((player) => settingsText(player.options)) &&
    textColumn("Options", (player) => settingsText(player.options)),
    players.some((player) => isKnown(player.pace)) && numberColumn("Pace", ({ pace = 1 }) => count(pace)),
    countsWins && isKnown(players[0].wins) && numberColumn("Wins", (player) => count(player.wins)),
    players.some((player) => player.shared_wins > 0) &&
    numberColumn("Shared wins", (player) => count(player.shared_wins)),
    metric.columns(players),
    isKnown(players[0].exploitability) &&
    numberColumn("Exploitability", ({ exploitability }) =>
      exactText(exploitability < 1e-9 ? 0 : exploitability, metric.figure, 0)),
    GAME.player_measures.filter((name) => name !== metric.measureName).map(meanColumn),
  ]);
}

function payoffFigure(match) {
  const metric = playerMetric("payoff");
  const rows = match.players.map((player) => metric.entryOf(player, match));
  const caption = rows[0].interval ? "Means, with 95% intervals." : "Computed, not simulated.";
  return figure("payoffs", "Who gains", caption, rateChart(rows, "Player", metric, null));
}

function winRateFigure(match) {
  const { players } = match;
  const isCapped = players.length > MAX_DRAWN_PLAYERS;
  const drawn = isCapped ? bestFirst(players).slice(0, MAX_DRAWN_PLAYERS) : players;
  const caption = [
    players[0].interval ? "Wins over all games, with 95% intervals." : "Computed, not simulated.",
    evenLineLegend(evenShareIn(match)),
    isCapped && `Only the ${MAX_DRAWN_PLAYERS} highest of ${count(players.length)} players are drawn,`,
    isCapped && "so they flatter the field. The table has everyone.",
  ];
  return figure("win-rates", "Who wins", caption,
    rateChart(drawn, "Player", winRateMetric(false), evenShareIn(match)));
}

/** `more` describes the games beyond the last bar. Nothing is drawn if there are no games. */
function histogramFigure(histogram, { name, heading, title, more, isOpen }) {
  if (sum(histogram?.counts ?? []) === 0) return null;
  const { lowest = 1, bucket_width: width, counts } = histogram;
  const label = (_, index) => {
    const [first, last] = [count(lowest + index * width), count(lowest + (index + 1) * width - 1)];
    if (isOpen && index === OPEN_ENDED_BUCKET) return `${first} or more`;
    return width === 1 ? first : `${first}${lowest < 0 ? " to " : "–"}${last}`;
  };
  const total = sum(counts);
  // A few freak games would squeeze the rest into a corner.
  const tallest = largest(counts);
  const drawn = counts.slice(0, counts.findLastIndex((games) => games >= tallest * VISIBLE_BAR) + 1);
  const longer = total - sum(drawn);
  const caption = [
    isOpen && drawn.length > OPEN_ENDED_BUCKET && "The last bar also holds every longer game.",
    longer > 0 && `The table also has ${plural(longer, `${more} game`)}, too few to show as bars.`,
  ];
  return [
    figure(name, heading, caption,
      shareChart(drawn.map(label), drawn.map((games) => games / total), title, "Share of games")),
    foldedTable(name, counts, [
      textColumn(title, label),
      numberColumn("Games", count),
      numberColumn("Share", (games) => precisePercent(games / total)),
    ]),
  ];
}

function lengthFigure(match) {
  const title = `${GAME.length_name} (${GAME.length_unit}s)`;
  const words = { name: "lengths", heading: "How long games last", title, more: "longer" };
  return histogramFigure(lengthMeasure(match).histogram, { ...words, isOpen: GAME.has_fixed_buckets });
}

/** Without an `owner`, the measure is the table's. */
function measureFigure({ name, owner, histogram }) {
  const title = capitalised(name);
  const heading = isKnown(owner) ? `${owner}'s ${name}` : title;
  return histogramFigure(histogram, { name, heading, title, more: "higher-scoring" });
}

function playerFigures({ players }) {
  return GAME.player_measures.map((name) =>
    players.map((player) => measureFigure({ ...playerMeasure(player, name), name, owner: player.name })));
}

function notesView(match) {
  const notes = notesOf(match);
  const shareColumn = (title, key) =>
    notes.some((each) => isKnown(each[key])) && numberColumn(title, (each) => precisePercent(each[key]));
  return notes.length > 0 && [
    tableFoldedIfLong("notes", notes, [
      textColumn("Note", ({ name }) => name),
      textColumn("Player", ({ owner }) => owner),
      meanColumns(notes, "Mean", (figures) => figures),
      shareColumn("In games", "share"),
      shareColumn("Win rate in those", "win_rate_when"),
    ]),
    notes.map(measureFigure),
  ];
}

function seatFigure(match) {
  const { each: seats, runs, run_size: runSize } = CONCLUSIONS.seats[match.id];
  if (match.seating === "fixed" && runSize === 1) {
    return figure("seats", "What each seat is worth",
      "Seating was fixed, so a seat's rate is its player's, above. Rotated seating tells the two apart.");
  }
  const payoffOf = (row) => match.seat_payoffs[seats.indexOf(row)];
  const metric = match.seat_payoffs ? meanMetric("Mean payoff", payoffOf) : winRateMetric(false);
  const rows = seats.map((row) => metric.entryOf(row));
  const caption = [
    GAME.takes_turns && "Seat 1 moves first.",
    evenShareIn(match) && evenLineLegend(evenShareIn(match)),
    match.seating === "fixed" && "Seating was fixed, so a seat's rate also reflects the player in it.",
    runSize > 1 && `Seats are drawn in runs of ${count(runSize)}, at the mean rate of one seat.`,
  ];
  return [
    figure("seats", "What each seat is worth", caption,
      rateChart(runs ?? rows, "Seat", metric, evenShareIn(match))),
    tableFoldedIfLong("seats", rows, [
      textColumn("Seat", (row) => row.name),
      match.seats && numberColumn("Wins", (row) => count(row.wins)),
      metric.columns(rows),
    ]),
  ];
}

/** A rate from one game says nothing, so none is shown. */
function singleGameView(match) {
  const verdict = CONCLUSIONS.verdicts[match.id];
  const players = match.players.map((player) => ({ ...player, win_rate: null, interval: null }));
  return [
    verdict && lead(verdict),
    matchFacts(match),
    playersTable({ ...match, players }),
    note("This page was made from the game's result. One made from its record also has a replay."),
  ];
}

function studyView(match) {
  const hasRivals = teamCount(match) > 1;
  const hasRates = match.players.some((player) => isKnown(rateOf(player)));
  const standingsFigure = aimIn(match) === "most_payoff" ? payoffFigure : winRateFigure;
  const hasSeats = match.seats ? match.games > 0 : Boolean(match.exact_seats);
  return [
    CONCLUSIONS.verdicts[match.id] && lead(CONCLUSIONS.verdicts[match.id]),
    match.fault && [lead(`${match.fault.player} forfeited.`), facts(causeFacts(match.fault))],
    matchFacts(match),
    hasRates ? hasRivals && standingsFigure(match) : note("This match has no tallies."),
    playersTable(match),
    playerFigures(match),
    lengthFigure(match),
    notesView(match),
    hasSeats && hasRivals && seatFigure(match),
  ];
}
