// Lays out the sections that the data calls for. This file comes last in the script.

function isSweep(result) {
  const { matches, ranking } = result;
  // One match that was picked from a sweep is a study.
  return Object.keys(matches[0]?.parameters ?? {}).length > 0 && (matches.length > 1 || Boolean(ranking));
}

function isSingleGame({ matches, ranking }) {
  return !ranking && matches.length === 1 && matches[0].games === 1;
}

function isOdds(result) {
  return result.matches.some((match) => !isKnown(match.games) && isKnown(match.players[0].exact));
}

/** Such as "Pig: a tournament". */
function subjectOf({ result, game, review }) {
  if (!GAME) return "No results";
  if (review) return GAME.title;
  if (game || isSingleGame(result)) return `${GAME.title}: one game`;
  const shape = result.ranking ? "tournament" : "study";
  const noun = isSweep(result) ? `sweep${result.ranking ? " of tournaments" : ""}` : shape;
  const exact = noun === "study" ? "exact odds" : `exact odds of a ${noun}`;
  return `${GAME.title}: ${isOdds(result) ? exact : `a ${noun}`}`;
}

function pageHeader(data) {
  const matches = data.result?.matches ?? [];
  const games = sum(matches.map((match) => match.games ?? 0));
  const summary = [
    data.title && subjectOf(data),
    matches.length > 1 && plural(matches.length, "match", "matches"),
    games > 1 && plural(games, "game"),
    data.seed && `seed ${data.seed}`,
  ];
  return html("header", {},
    html("h1", {}, data.title || subjectOf(data)),
    note(summary.filter(Boolean).join(" · ")),
    data.game && endingNotice(data.game),
    data.result && resultNotices(data.result));
}

function resultSections(result) {
  const { matches, ranking } = result;
  if (matches.length === 0) return note("No match was played.");
  if (isSingleGame(result)) return section("result", "Result", singleGameView(matches[0]));
  if (isSweep(result)) return sweepSections(result);
  if (ranking) return section("tournament", "Tournament", tournamentView(matches));
  return section("study", isOdds(result) ? "Exact odds" : "Study", studyView(matches[0]));
}

/** A stored scenario has no `node` or `isolate`, so that a result is the same wherever its players sat. */
function elsewhereNote({ result, game }) {
  const players = (game?.players ?? result?.timing?.elsewhere ?? []).filter(({ node }) => node);
  return players.length > 0 && html("p", { id: "elsewhere" },
    `In this run ${nameList(players.map(({ name, node }) => `${name} played from ${node}`))}, but the `,
    "scenario below seats everyone here. Put ", html("code", {}, "isolate"), " or ", html("code", {}, "node"),
    " back for a player that can crash, or whose code is on a node.");
}

function reproductionSection(data) {
  const { command, scenario, seed } = data;
  const listing = (id, heading, text) =>
    text && [html("h3", {}, heading), html("pre", { id, tabindex: 0 }, text)];
  if (!command && !scenario && !seed) return null;
  return section("reproduce", "To reproduce this",
    listing("command", "Command", command),
    note("Any plug-in or program that it uses must be at hand too."),
    elsewhereNote(data),
    listing("scenario", "Scenario", scenario),
    seed && facts([["Seed", seed]]));
}

function main(data) {
  const { result, game, policies = [] } = data;
  document.title = data.title || subjectOf(data);
  setChartDefaults();
  followSurroundings();
  keepReadoutsBesideCells();
  refill(document.getElementById("report"),
    pageHeader(data),
    data.review && reviewSection(data.review),
    game && replaySection(game),
    game?.messages?.length > 0 && sequenceSection(game),
    result && [resultSections(result), forfeitsSection(result)],
    policies.map(policySection),
    reproductionSection(data));
}

try {
  main(DATA);
} catch (error) {
  applyTheme();
  refill(document.getElementById("report"),
    notice("damaged", "This report cannot be drawn.", "Its result may have been edited or damaged."));
  throw error;
}
