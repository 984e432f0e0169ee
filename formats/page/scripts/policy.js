// A solved player's landscape: the turn total at which it holds, by its own and the other's score.

const MAX_DRAWN_SCORES = 200;

function holdsOnlyToWin({ goal, hold_at: holdAt }, own, other) {
  return holdAt[own][other] >= goal - own;
}

function landscapeFigure(policy, onPick) {
  const scores = thinned(indices(policy.goal), MAX_DRAWN_SCORES);
  // Left in, the distances to the goal would stretch the scale and flatten the rest of the landscape.
  const threshold = (own, other) => (holdsOnlyToWin(policy, own, other) ? null : policy.hold_at[own][other]);
  const thresholds = scores.flatMap((own) => scores.map((other) => threshold(own, other))).filter(isKnown);
  const [low, high] = thresholds.length > 0 ? [smallest(thresholds), largest(thresholds)] : [0, policy.goal];
  // A span that divides by four puts whole numbers on the key.
  const scale = colourScale(SEQUENTIAL_RAMP, low, low + 4 * Math.max(1, Math.ceil((high - low) / 4)));
  const cell = (column, row) => {
    const value = threshold(scores[column], scores[row]);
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
  return figure("landscape", "Where it holds", caption, heatMap({
    x: { title: "Own score", labels, isNumeric: true },
    y: { title: "Opponent's score", labels, isNumeric: true, rises: true },
    key: { title: "Holds at turn total", scale, format: count },
    size: [660, 560],
    cell,
    describe,
    onPick: (_, row) => onPick(scores[row]),
  }));
}

function crossSection({ goal, hold_at: holdAt }, other) {
  const line = (label, height) => ({ label, data: indices(goal).map((own) => ({ x: own, y: height(own) })) });
  const holds = line("First holds at", (own) => holdAt[own][other]);
  const top = Math.ceil((largest(holds.data.map(({ y }) => y)) * 1.2) / 10) * 10;
  return [
    figure("cross-section", `When the opponent has ${other}`, "One row of the map above.",
      lineChart([{ ...holds, stepped: "middle" }, line("Enough to win", (own) => goal - own)],
        wholeNumberAxis("Own score", { min: 0, max: goal }),
        wholeNumberAxis("Turn total", { min: 0, max: Math.min(top, goal) }))),
    foldedTable("thresholds", holds.data, [
      numberColumn("Own score", ({ x }) => count(x)),
      numberColumn("Opponent's score", () => count(other)),
      numberColumn("First holds at", ({ y }) => count(y)),
    ]),
  ];
}

function landscapeTable({ goal, hold_at: holdAt }) {
  const others = thinned(indices(goal), MAX_DRAWN_SCORES);
  return foldedTable("landscape", holdAt, [
    numberColumn("Own ↓ Opponent →", (_, own) => count(own)),
    others.map((other) => numberColumn(count(other), (row) => count(row[other]))),
  ]);
}

function policySection(policy, index) {
  const view = html("div");
  const show = (other) => {
    menu.set(other);
    refill(view, crossSection(policy, other));
  };
  const menu = picker("other", "Opponent's score", indices(policy.goal).map(String), 0, show);
  show(0);
  return section(`policy-${index}`, `How ${policy.name} plays`,
    facts([["Goal", count(policy.goal)], ["Solved against", policy.opponent]]),
    landscapeFigure(policy, show), landscapeTable(policy), controls(menu.element), view);
}
