// A tournament: the ranking, who beats whom, and any one match in full.

const MAX_DRAWN_ENTRANTS = 150;

function rankingFigure(ranking, tableSize, rule) {
  const drawn = ranking.slice(0, MAX_DRAWN_ENTRANTS);
  const rows = drawn.map((row) => ({ ...row, name: `${row.rank ?? MISSING}. ${row.name}` }));
  const caption = [
    "The mean over each player's matches.",
    evenLineLegend(1 / tableSize),
    ranking.some((row) => row.forfeits > 0) && rule,
    drawn.length < ranking.length &&
      `The charts draw the best ${drawn.length} of ${count(ranking.length)}; the tables have everyone.`,
  ];
  const rateTitle = `Mean ${rateTitleOf(ranking).toLowerCase()}`;
  return figure("ranking", "Ranking", caption, rateChart(rows, "Player", rateTitle, 1 / tableSize));
}

function rankingTable(ranking) {
  return tableFoldedIfLong("ranking", ranking, [
    numberColumn("Rank", (row) => count(row.rank)),
    textColumn("Player", (row) => row.name),
    rateColumns(ranking),
    ranking.some((row) => row.forfeits > 0) && numberColumn("Forfeits", (row) => count(row.forfeits)),
    ranking.some((row) => row.too_close_to_next) &&
      textColumn("Lead over the next", (row) => row.too_close_to_next && "too close to call"),
  ]);
}

/** meetings.get(a).get(b) lists the matches that seat both a and b, each with a's entry in it. */
function meetingsOf(ranking, matches) {
  const meetings = new Map(ranking.map((row) => [row.name, new Map()]));
  for (const match of matches) {
    for (const player of match.players) {
      const opponents = meetings.get(player.name);
      for (const { name } of match.players.filter((other) => other !== player)) {
        if (!opponents.has(name)) opponents.set(name, []);
        opponents.get(name).push({ match, player });
      }
    }
  }
  return meetings;
}

/** A player's showing against one opponent. A mean of several tables has no interval of its own. */
function headToHead(shared = []) {
  const rated = shared.map(({ player }) => player).filter((player) => isKnown(rateOf(player)));
  const mean = (key) =>
    (isKnown(rated[0]?.[key]) ? sum(rated.map((player) => player[key])) / rated.length : null);
  return {
    win_rate: mean("win_rate"),
    exact: mean("exact"),
    interval: rated.length === 1 ? rated[0].interval : null,
    forfeits: shared.filter(({ match }) => match.status === "forfeit").length,
  };
}

/** Centred on an even share of the wins, and reaching as far as the most lopsided pair. */
function advantageScale(pairs, evenShare) {
  const leads = pairs.map(rateOf).filter(isKnown).map((rate) => Math.abs(rate - evenShare));
  const reach = Math.min(evenShare, Math.ceil(largest([0.01, ...leads]) * 50) / 50);
  return { scale: colourScale(DIVERGING_RAMP, evenShare - reach, evenShare + reach),
    isClipped: largest(leads) > reach };
}

function headToHeadMap(names, grid, scale, onPick) {
  const side = clamp(names.length * 11, 660, 1000);
  const cell = (column, row) => {
    const pair = grid[row][column];
    const value = rateOf(pair);
    if (isKnown(value)) return { value, text: percent(value, 1) };
    return { mark: pair.forfeits > 0 && "×" };
  };
  const describe = (column, row) => {
    const pair = grid[row][column];
    const forfeits = pair.forfeits > 0 ? `; ${plural(pair.forfeits, "forfeit")}` : "";
    if (column === row) return names[row];
    return `${names[row]} against ${names[column]}: ${rateText(pair)}${forfeits}`;
  };
  return heatMap({
    x: { title: "Opponent", labels: names },
    y: { title: "Player", labels: names },
    key: { title: "Player's share of wins", scale, format: (rate) => percent(rate, 1) },
    size: [side, side],
    cell,
    describe,
    onPick: (column, row) => onPick(names[row], names[column]),
  });
}

function headToHeadView(names, meetings, tableSize, onPick) {
  const grid = names.map((name) => names.map((opponent) =>
    ({ name, opponent, ...headToHead(meetings.get(name).get(opponent)) })));
  const pairs = grid.flat().filter((pair) => pair.name !== pair.opponent);
  const { scale, isClipped } = advantageScale(pairs, 1 / tableSize);
  const caption = [
    tableSize === 2
      ? "How often the row's player beats the column's, both in order of rank."
      : `The row's mean win rate at the tables of ${tableSize} that also seat the column's player.`,
    `Blue is above an even share of ${percent(1 / tableSize, 1)}, and orange is below it.`,
    isClipped && "Rates above the top of the key get its darkest blue.",
    pairs.some((pair) => !isKnown(rateOf(pair))) && GAPS_LEGEND,
  ];
  return [
    figure("head-to-head", "Who beats whom", caption,
      headToHeadMap(names.slice(0, MAX_DRAWN_ENTRANTS), grid, scale, onPick)),
    foldedTable("pairs", pairs, [
      textColumn("Player", (pair) => pair.name),
      textColumn("Opponent", (pair) => pair.opponent),
      rateColumns(pairs),
      numberColumn("Forfeits", (pair) => count(pair.forfeits)),
    ]),
  ];
}

/** Folded, so that the page's own ranking is not followed by three charts of one arbitrary match. */
function matchBrowser(matches) {
  const view = html("div");
  const show = (index) => refill(view, studyView(matches[index]));
  const labels = matches.map((match) => `${match.id}: ${nameList(match.players.map(({ name }) => name))}`);
  const menu = picker("match", "Match", labels, 0, show);
  const element = folded("One match in full (or click a cell of the map)", () => {
    if (!view.hasChildNodes()) show(0);
    return html("div", {}, controls(menu.element), view);
  });
  const open = (match) => {
    menu.set(matches.indexOf(match));
    show(matches.indexOf(match));
    element.open = true;
    element.scrollIntoView({ block: "center" });
  };
  return { element, open };
}

function tournamentView(ranking, matches, rule) {
  if (matches.length === 0 || !ranking.some((row) => isKnown(rateOf(row)))) {
    return [note("No match has a result."), note(rule), rankingTable(ranking)];
  }
  const meetings = meetingsOf(ranking, matches);
  const browser = matchBrowser(matches);
  const openMeeting = (name, opponent) => {
    const shared = meetings.get(name).get(opponent);
    if (shared) browser.open(shared[0].match);
  };
  const [first, second] = ranking;
  return [
    lead(`${first.name} ranks first of ${count(ranking.length)}, with ${rateText(first)}.`,
      first.too_close_to_next && `The lead over ${second.name} is too close to call.`),
    facts([
      ["Game", rulesText(matches[0].game)],
      ["Matches", `${count(matches.length)}, at tables of ${matches[0].players.length}, with seats rotated`],
    ]),
    rankingFigure(ranking, matches[0].players.length, rule),
    rankingTable(ranking),
    headToHeadView(ranking.map((row) => row.name), meetings, matches[0].players.length, openMeeting),
    browser.element,
  ];
}
