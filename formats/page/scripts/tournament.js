// A tournament: the ranking, who beats whom, and any one match in full.

function rankingFigure({ ranking, meetings, rule }, match, metric) {
  const evenShare = evenShareIn(match);
  const drawn = ranking.slice(0, meetings.length);
  const rows = drawn.map((row) => ({ ...row, name: `${row.rank ?? MISSING}. ${row.name}` }));
  const caption = [
    match.players.length > 1 ? "The mean over each player's matches." : "Each played alone.",
    evenShare && evenLineLegend(evenShare),
    ranking.some(hasLosses) && LOSSES_LEGEND,
    ranking.some((row) => isKnown(row.win_rate) && isKnown(row.exact)) && "Exact figures decide the ranks.",
    rule,
    drawn.length < ranking.length &&
    `The charts draw the best ${drawn.length} of ${count(ranking.length)}; the ranking's table has everyone.`,
  ];
  return figure("ranking", "Ranking", caption, rateChart(rows, "Player", metric, evenShare));
}

function rankingTable(ranking, metric) {
  return tableFoldedIfLong("ranking", ranking, [
    numberColumn("Rank", (row) => count(row.rank)),
    textColumn("Player", (row) => row.name),
    metric.columns(ranking),
    ranking.some((row) => row.forfeits > 0) && numberColumn("Forfeits", (row) => count(row.forfeits)),
    ranking.some((row) => row.too_close_to_next) &&
    textColumn("Lead over the next", (row) =>
      row.too_close_to_next && (isKnown(row.exact) ? "level" : "too close to call")),
  ]);
}

/** Centred on an even share of the wins, and reaching as far as the most lopsided pair. */
function advantageScale(pairs) {
  const evenShare = 0.5;
  const leads = pairs.map(rateOf).filter(isKnown).map((rate) => Math.abs(rate - evenShare));
  const reach = Math.min(evenShare, Math.ceil(largest([0.01, ...leads]) * 50) / 50);
  return colourScale(DIVERGING_RAMP, evenShare - reach, evenShare + reach);
}

function headToHeadMap(names, grid, scale, browser) {
  const cell = (column, row) => {
    const pair = grid[row][column];
    const value = rateOf(pair);
    if (isKnown(value)) return { value, text: percent(value, 1) };
    return { isCrossed: pair.forfeits > 0 };
  };
  const describe = (column, row) => {
    const pair = grid[row][column];
    if (column === row) return names[row];
    return sentences(`${names[row]} against ${names[column]}: ${rateText(pair)}.`, pair.forfeit);
  };
  return heatMap({
    x: { title: "Opponent", labels: names },
    y: { title: "Player", labels: names },
    key: { title: "The player's share of the wins", scale, format: (rate) => percent(rate, 1) },
    size: [760, 560],
    cell,
    describe,
    isChosen: (column, row) => browser.isShowing(grid[row][column].match),
    onPick: (column, row) => browser.open(grid[row][column].match),
  });
}

function headToHeadView({ ranking, meetings }, tableSize, browser) {
  const names = meetings.map((_, row) => ranking[row].name);
  const grid = meetings.map((cells, row) =>
    cells.map((cell, column) => ({ ...cell, name: names[row], opponent: names[column] })));
  const pairs = grid.flat().filter((pair) => pair.name !== pair.opponent);
  const caption = [
    tableSize === 2
      ? "How often the row's player beats the column's, both in order of rank."
      : "Of the games that either won when they met, the row's share.",
    "Blue is above a half, and orange is below it.",
    pairs.some((pair) => !isKnown(rateOf(pair))) && GAPS_LEGEND,
  ];
  return [
    figure("head-to-head", "Who beats whom", caption,
      headToHeadMap(names, grid, advantageScale(pairs), browser)),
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
  let shown;
  const show = (index) => {
    shown = matches[index];
    refill(view, studyView(shown));
    frameChosenCells(document);
  };
  const labels = matches.map((match) => `${match.id}: ${nameList(match.players.map(({ name }) => name))}`);
  const menu = picker("match", "Match", labels, 0, show, matches.map(({ id }) => id));
  const summary = sentences("One match in full",
    matches[0].players.length > 1 && "(or click a cell of the map)");
  const element = folded("match", summary, () => {
    if (!shown) show(0);
    return html("div", {}, controls(menu.element), view);
  });
  const open = (id) => {
    const index = matches.findIndex((match) => match.id === id);
    if (index < 0) return;
    menu.set(index);
    show(index);
    element.open = true;
    element.dispatchEvent(new Event("toggle")); // The browser's own comes too late to scroll to the content.
    element.scrollIntoView({ block: "start" });
    element.querySelector("summary").focus({ preventScroll: true });
  };
  return { element, open, isShowing: (id) => Boolean(shown) && shown.id === id };
}

function tournamentView(matches) {
  const tableSize = matches[0].players.length;
  const metric = metricFor(matches[0], true);
  const concluded = CONCLUSIONS.tournaments[matches[0].id];
  const drawn = { ...concluded, ranking: concluded.ranking.map((row) => metric.entryOf(row)) };
  const { ranking, rule, verdict } = drawn;
  if (!ranking.some((row) => isKnown(rateOf(row)))) {
    return [note("No match has a result."), note(rule), rankingTable(ranking, metric)];
  }
  const browser = matchBrowser(matches);
  return [
    verdict && lead(verdict),
    facts([
      ["Game", rulesText(matches[0].game)],
      ["Matches", `${count(matches.length)}, at tables of ${tableSize}`],
      ["Seating", SEATINGS[matches[0].seating]],
    ]),
    rankingFigure(drawn, matches[0], metric),
    rankingTable(ranking, metric),
    tableSize > 1 && headToHeadView(drawn, tableSize, browser),
    browser.element,
  ];
}
