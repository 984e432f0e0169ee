// What the page must know of each game.

function gameOf(kind) {
  const games = {
    pig: {
      name: "Pig",
      mean: ["mean_turns", "Mean turns"],
      length: "Turns in the game",
      seatNote: "Seat 1 moves first.",
      hasTurnTotals: true,
      scoreboard: pigScoreboard,
    },
    race: {
      name: "The race",
      mean: ["mean_score", "Mean winning score"],
      length: "Winning score (throws)",
      seatNote: false,
      hasTurnTotals: false,
      scoreboard: raceScoreboard,
    },
  };
  if (!Object.hasOwn(games, kind)) throw new Error(`this page does not know the game ${kind}`);
  return games[kind];
}
