// What a reader must know before trusting the figures: interruptions, unfinished games and forfeits.

const MAX_UNFOLDED_FORFEITS = 3;
const FORFEITS_PER_PAGE = 20;

function notice(kind, heading, text) {
  return html("p", { class: "notice", "data-notice": kind }, html("b", {}, heading), " ", text);
}

function endingNotice({ ending }) {
  return ending && notice(ending.kind, "This game was not played to its end.", ending.text);
}

function resultNotices({ complete, matches }) {
  const withStatus = (status) => matches.filter((match) => match.status === status).length;
  const unfinished = sum(matches.map((match) => match.unfinished ?? 0));
  const [forfeits, quits] = [withStatus("forfeit"), withStatus("quit")];
  const absent = distinct(matches.flatMap((match) => match.players)
    .filter((player) => player.stand_in_moves > 0).map((player) => player.name));
  return [
    (withStatus("partial") > 0 || (!complete && quits === 0)) && notice("partial", "Partial result.",
      "The run stopped early. The figures cover only the games that were played, " +
      "and matches that never started are missing."),
    unfinished > 0 && notice("unfinished", `${plural(unfinished, "game")} did not finish.`,
      "A game that reaches the limit on decisions is a win for nobody, but counts in every win rate. " +
      "Any exact figures are of games without that limit."),
    forfeits > 0 && notice("forfeit", `${plural(forfeits, "match", "matches")} ended in a forfeit.`,
      "A forfeited match has no tallies. See Forfeits, below."),
    absent.length > 0 && notice("stand-in", "A stand-in made some moves.",
      `It moved for ${nameList(absent)}, who had left or run out of time.`),
    quits > 0 && notice("quit", "A player quit.", "The game was not played to its end."),
  ];
}

function causeFacts(fault) {
  const code = (text) => text && html("code", {}, text.trimEnd());
  return [
    ["Cause", fault.cause],
    ["Question", code(fault.labelled_question ?? fault.question)],
    ["Its log", code(fault.stderr)],
    ["Replay, where it ran", code(fault.replay)],
    ["That game", code(fault.replay_game)],
  ];
}

function faultFacts({ id, players, parameters, fault }) {
  return facts([
    ["Match", `${id}: ${nameList(players.map((player) => player.name))}`],
    ["Parameters", settingsText(parameters)],
    ["Forfeited by", fault.player],
    ...causeFacts(fault),
  ]);
}

function forfeitsSection({ matches }) {
  const forfeited = matches.filter((match) => match.fault);
  if (forfeited.length === 0) return null;
  // One broken player forfeits to everyone it meets, usually for one reason.
  const causes = [...groupBy(forfeited, ({ fault }) => JSON.stringify([fault.player, fault.cause])).values()];
  const details = () => pager("Forfeits", forfeited.length, FORFEITS_PER_PAGE,
    (start, end) => forfeited.slice(start, end).map(faultFacts));
  const isLong = forfeited.length > MAX_UNFOLDED_FORFEITS;
  return section("forfeits", "Forfeits",
    table("causes", causes, [
      textColumn("Player", ([{ fault }]) => fault.player),
      textColumn("Cause", ([{ fault }]) => fault.cause),
      numberColumn("Matches", (group) => count(group.length)),
    ]),
    isLong ? folded("forfeits", "Each forfeit in full", details) : details());
}
