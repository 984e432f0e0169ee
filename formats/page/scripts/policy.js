// A solved player's landscape: the turn total at which it holds, by its own and the other's score.

const MAX_DRAWN_SCORES = 200;

function holdsOnlyToWin({ goal, hold_at: holdAt }, own, other) {
  return holdAt[own][other] >= goal - own;
}

/** Null where it holds only to win. Those totals would stretch the scale, and flatten the rest of the map. */
function thresholdOf(policy, own, other) {
  return holdsOnlyToWin(policy, own, other) ? null : policy.hold_at[own][other];
}

function thresholdScale(policies) {
  const scores = indices(policies[0].goal);
  const thresholds = policies
    .flatMap((policy) => scores.flatMap((own) => scores.map((other) => thresholdOf(policy, own, other))))
    .filter(isKnown);
  const [low, high] = thresholds.length > 0 ? [smallest(thresholds), largest(thresholds)] : [0, 1];
  // An even span puts whole numbers on the key.
  return colourScale(SEQUENTIAL_RAMP, low, low + 2 * Math.max(1, Math.ceil((high - low) / 2)));
}

/** `choice` is a `rowChoice`. */
function landscapeFigure(policy, heading, scale, choice, size = [660, 560]) {
  const scores = thinned(indices(policy.goal), MAX_DRAWN_SCORES);
  const cell = (column, row) => {
    const value = thresholdOf(policy, scores[column], scores[row]);
    return { value, text: isKnown(value) && count(value) };
  };
  const describe = (column, row) => {
    const [own, other] = [scores[column], scores[row]];
    const purpose = holdsOnlyToWin(policy, own, other) ? ", which wins" : "";
    return `At ${own} to ${other} it first holds at ${policy.hold_at[own][other]}${purpose}`;
  };
  const caption = [
    "The lowest turn total at which it holds; at some scores it rolls again at a higher total.",
    "In the grey region it rolls until it can win.",
    scores.length < policy.goal && `${scores.length} of the ${count(policy.goal)} scores are drawn each way.`,
  ];
  const labels = scores.map(String);
  return figure("landscape", heading, caption, heatMap({
    x: { title: "Own score", labels, isNumeric: true },
    y: { title: "Opponent's score", labels, isNumeric: true, rises: true },
    key: { title: "Holds at turn total", scale, format: count },
    size,
    cell,
    describe,
    isChosen: (_, row) => scores[row] === choice.other,
    onPick: (_, row) => choice.pick(scores[row]),
  }));
}

function crossSection(policies, other) {
  const [{ goal }] = policies;
  const line = (label, height) => ({ label, data: indices(goal).map((own) => ({ x: own, y: height(own) })) });
  const holds = policies.map(({ name, hold_at: holdAt }) => ({
    ...line(policies.length > 1 ? name : "First holds at", (own) => holdAt[own][other]),
    stepped: "middle",
  }));
  const top = Math.ceil((largest(holds.flatMap(({ data }) => data.map(({ y }) => y))) * 1.2) / 10) * 10;
  return [
    figure("cross-section", `When the opponent has ${other}`,
      "The turn total of the first hold, in the framed row of the map above.",
      lineChart([...holds, line("Enough to win", (own) => goal - own)],
        wholeNumberAxis("Own score", { min: 0, max: goal }),
        wholeNumberAxis("Turn total", { min: 0, max: Math.min(top, goal) }))),
    foldedTable("thresholds", indices(goal), [
      numberColumn("Own score", count),
      numberColumn("Opponent's score", () => count(other)),
      holds.map(({ label, data }) => numberColumn(label, (own) => count(data[own].y))),
    ]),
  ];
}

/** The opponent's score that the reader picks: {other, pick(other), view}. Its row is framed on each map in
 * `maps`, and `view` shows the policies' cross-section along that row. */
function rowChoice(policies, maps, onPick = () => {}) {
  const choice = { view: html("div"), pick };

  function pick(other) {
    choice.other = other;
    onPick(other);
    frameChosenCells(maps);
    refill(choice.view, crossSection(policies, other));
  }

  pick(0);
  return choice;
}

function landscapeTable({ goal, hold_at: holdAt }) {
  const others = thinned(indices(goal), MAX_DRAWN_SCORES);
  return html("div", { class: "screen-only" }, foldedTable("landscape", holdAt, [
    numberColumn("Own ↓ Opponent →", (_, own) => count(own)),
    others.map((other) => numberColumn(count(other), (row) => count(row[other]))),
  ]));
}

function policySection(policy, index) {
  if (policy.left_out) return section(`policy-${index}`, "A map is left out", note(policy.left_out));
  const map = html("div");
  const scores = indices(policy.goal).map(String);
  const menu = picker("other", "Opponent's score", scores, 0, (other) => choice.pick(other));
  const choice = rowChoice([policy], map, menu.set);
  refill(map, landscapeFigure(policy, "Where it holds", thresholdScale([policy]), choice));
  return section(`policy-${index}`, policy.heading,
    map, landscapeTable(policy), controls(menu.element), choice.view);
}
