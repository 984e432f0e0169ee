// A measure is a number that each game yields, for a player or for the table. These functions read its
// figures from a result, as {mean, interval, exact, histogram}.

/** `name` is one of `GAME.player_measures`. `player` may also be a row of a ranking. */
function playerMeasure(player, name) {
  return {
    mean: player[`mean_${name}`],
    interval: player[`${name}_interval`],
    exact: player[`exact_${name}`],
    histogram: player[`${name}_histogram`],
  };
}

function lengthMeasure(match) {
  const key = GAME.length_key;
  return {
    mean: isKnown(match.games) ? match[`mean_${key}`] : null, // Without games, that member is the exact mean.
    interval: match[`${key}_interval`],
    exact: match[`exact_mean_${key}`],
    histogram: match.histogram,
  };
}

function meanLengthTitle() {
  return `Mean ${GAME.length_name.toLowerCase()}`;
}

/** Each also has a `name`, and a player's has an `owner`. */
function notesOf(match) {
  const heldBy = ({ notes }, owner) =>
    Object.entries(notes ?? {}).map(([name, figures]) => ({ ...figures, name, owner }));
  return [...heldBy(match), ...match.players.flatMap((player) => heldBy(player, player.name))];
}

/** Of that player, or else of the table. A note that was never taken is 0. */
function noteMeasure(match, name, owner) {
  const holder = isKnown(owner) ? match.players.find((player) => player.name === owner) : match;
  if (!holder) return {};
  if (Object.hasOwn(holder.notes ?? {}, name)) return holder.notes[name];
  if (name === "team points") return {}; // Only a cooperative game has them.
  return { mean: match.games > match.unfinished ? 0 : null, exact: match.exact_notes_error ? 0 : null };
}

function meanText({ mean, exact }) {
  if (!isKnown(mean)) return isKnown(exact) && `${exactText(exact, count)} (exact)`;
  return sentences(count(mean), isKnown(exact) && `(exact ${exactText(exact, count)})`);
}

/** `figuresOf(row)` gives a measure's figures. A column that no row can fill is left out. */
function meanColumns(rows, title, figuresOf) {
  const column = (heading, of, text = count) => rows.some((row) => isKnown(of(figuresOf(row)))) &&
    numberColumn(heading, (row) => text(of(figuresOf(row))));
  return [
    column(title, ({ mean }) => mean),
    column("95% low", ({ interval }) => interval?.[0]),
    column("95% high", ({ interval }) => interval?.[1]),
    column("Exact", ({ exact }) => exact, (exact) => exactText(exact, count)),
  ];
}
