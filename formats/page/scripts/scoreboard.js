// The players' standing after one step of a replay.

const MAX_SEATS_SHOWN = 16;

/** Up to `limit` of those `seats`, in order. The winner and those who tied are the last to be left out. */
function featuredPlayers({ players, winner, tied }, limit, seats = indices(players.length)) {
  const wanted = new Set(seats);
  const byInterest = distinct([winner, tied ?? [], seats].flat()).filter((seat) => wanted.has(seat));
  return byInterest.slice(0, limit).sort((a, b) => a - b);
}

/** The latest value of `key` up to a step: a step that is only narration changes nothing. */
function latest(steps, position, key) {
  return steps.findLast((step, index) => index <= position && isKnown(step[key]))?.[key];
}

function isThrow(step) {
  return isKnown(step.player) && isKnown(step.face);
}

function seatRow(game, seat, position, { score, remark, share, shareAtRisk = 0 }) {
  const bar = (name, part) => html("div", { class: name, style: `width: ${100 * part}%` });
  const isMoving = game.steps[position].player === seat;
  const hasWon = position === game.steps.length - 1 && game.winner === seat;
  return html("div", { class: isMoving ? "seat moving" : "seat" },
    html("div", { class: "seat-line" },
      html("span", { class: "name" }, game.players[seat].name),
      html("span", { class: "note" }, hasWon ? "winner" : remark),
      html("span", { class: "score" }, count(score))),
    html("div", { class: "track", style: `color: ${playerColour(seat)}` },
      bar("banked", share), bar("at-risk", shareAtRisk)));
}

function winChanceLine({ steps, players }, position) {
  const chance = steps[position].win_chance;
  return isKnown(chance) &&
    html("p", { class: "seat chance" }, `${players[0].name}'s win chance: `, html("b", {}, percent(chance)));
}

/** Returns a function from a step's position to its board, as do the two below. */
function pigScoreboard(game) {
  const { steps, players, rules: { goal } } = game;
  return (position) => {
    const scores = latest(steps, position, "scores");
    const row = (_, seat) => {
      const score = scores?.[seat] ?? 0;
      const atRisk = steps[position].player === seat ? steps[position].turn_total ?? 0 : 0;
      const remark = atRisk > 0 && `turn total ${count(atRisk)}`;
      const shares = { share: score / goal, shareAtRisk: atRisk / goal };
      return seatRow(game, seat, position, { score, remark, ...shares });
    };
    return players.map(row);
  };
}

/** A turn game draws itself, in text, under the dice that were thrown last. */
function drawnBoard({ steps }) {
  const die = (face) => html("span", { class: "die" }, face);
  return (position) => [
    html("p", { class: "dice" }, latest(steps, position, "dice")?.map(die)),
    scroller({ tabindex: 0 }, html("pre", { class: "board" }, latest(steps, position, "board"))),
  ];
}

function raceScoreboard(game) {
  const { steps, players } = game;
  const seats = featuredPlayers(game, MAX_SEATS_SHOWN);
  const throwPositions = indices(steps.length).filter((position) => isThrow(steps[position]));
  const throwsBySeat = groupBy(throwPositions, (position) => steps[position].player);
  const longest = largest([1, ...seats.map((seat) => throwsBySeat.get(seat)?.length ?? 0)]);
  return (position) => {
    const row = (seat) => {
      const thrown = (throwsBySeat.get(seat) ?? []).filter((index) => index <= position);
      const last = steps[thrown.at(-1)];
      const remark = last && (last.hit ? `hit the ${last.face}` : `last threw ${last.face}`);
      return seatRow(game, seat, position, { score: thrown.length, remark, share: thrown.length / longest });
    };
    return [
      seats.map(row),
      note("A score is the number of throws so far; the lowest wins.", seats.length < players.length &&
      `Only ${seats.length} of ${count(players.length)} players are shown, any winner among them.`),
    ];
  };
}
