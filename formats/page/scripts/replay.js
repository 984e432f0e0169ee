// One game, to step through.

const PLAY_INTERVAL_MS = 600;
const NARRATED_STEPS = 12;
const MAX_DRAWN_STEPS = 2000;

function outcomeText({ players, winner, tied, rules, verdict }) {
  if (verdict) return verdict;
  if (!isKnown(winner)) return "This game ended without a winner.";
  const { name } = players[winner];
  if (!tied?.length) return `${name} won.`;
  const judge = rules.order === "arrival" ? "to reach the referee" : "on the simulated clock";
  return `${nameList(tied.map((seat) => players[seat].name))} tied; ${name} won by being first ${judge}.`;
}

function hasScores(steps) {
  return steps.some((step) => step.scores);
}

/** A Chart.js plug-in: an upright line at the step that the replay is on. */
function stepCursor(currentPosition) {
  const draw = ({ ctx: pen, chartArea, scales }) => {
    const x = scales.x.getPixelForValue(currentPosition() + 1);
    pen.save();
    pen.fillStyle = INK;
    pen.fillRect(x - 0.75, chartArea.top, 1.5, chartArea.height);
    pen.restore();
  };
  return { id: "cursor", afterDatasetsDraw: draw };
}

/** The win chance and Pig's scores over the whole game. */
function courseFigures({ steps, players, win_chance_basis: basis }, cursor) {
  const drawn = thinned(indices(steps.length), MAX_DRAWN_STEPS);
  const thinning = drawn.length < steps.length &&
    `${count(drawn.length)} evenly spaced steps of ${count(steps.length)} are drawn; the table has them all.`;
  const series = (label, valueOf) => ({
    label: shortened(label, MAX_LABEL_LENGTH),
    data: drawn.map((index) => ({ x: index + 1, y: valueOf(steps[index]) })).filter(({ y }) => isKnown(y)),
  });
  const chart = (lines, y) =>
    lineChart(lines, wholeNumberAxis("Step", { min: 1, max: Math.max(2, steps.length) }), y, [cursor]);
  const chances = series("Win chance", (step) => step.win_chance);
  const scores = players.map(({ name }, seat) =>
    ({ ...series(name, (step) => step.scores?.[seat]), stepped: true }));
  return [
    chances.data.length > 0 && figure("win-chance", `${players[0].name}'s chance of winning`,
      [`After each step${basis ? `, ${basis}` : ""}.`, thinning],
      chart([chances], percentAxis("Win chance", { min: 0, max: 1 }))),
    hasScores(steps) &&
    figure("scores", "Scores", thinning, chart(scores, wholeNumberAxis("Banked score", { min: 0 }))),
  ].filter(Boolean);
}

function stepsTable({ steps, players }) {
  return foldedTable("steps", steps, [
    numberColumn("Step", (_, index) => count(index + 1)),
    textColumn("Narration", (step) => step.text.trimEnd()),
    hasScores(steps) && numberColumn("Turn total", (step) => count(step.turn_total)),
    hasScores(steps) && players.map(({ name }, i) => numberColumn(name, (step) => count(step.scores?.[i]))),
    steps.some((step) => isKnown(step.win_chance)) &&
    numberColumn("Win chance", (step) => precisePercent(step.win_chance)),
  ]);
}

/** Left and right step from anywhere on the page, except in a field that has its own use for them. */
function listenForArrowKeys(stepBy) {
  document.addEventListener("keydown", (event) => {
    const change = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isTaken = event.altKey || event.ctrlKey || event.metaKey || event.target.matches?.("input, select");
    if (!change || isTaken) return;
    event.preventDefault();
    stepBy(change);
  });
}

/** The buttons, slider and keys. Calls `show(position)` at the start and whenever the position changes. */
function transport(stepCount, show) {
  const end = stepCount - 1;
  let position = 0;
  let timer = null;
  const slider = html("input", { type: "range", name: "step", min: 1, max: stepCount, "aria-label": "Step" });
  const counter = html("output", { class: "note" });
  const play = button("play", "Play", () => (timer === null ? start() : pause()));

  function moveTo(wanted) {
    position = clamp(wanted, 0, end);
    slider.value = position + 1;
    counter.textContent = `Step ${count(position + 1)} of ${count(stepCount)}`;
    if (position === end) pause();
    show(position);
  }
  function start() {
    if (position === end) moveTo(0);
    timer = setInterval(() => moveTo(position + 1), PLAY_INTERVAL_MS);
    play.textContent = "Pause";
  }
  function pause() {
    clearInterval(timer);
    timer = null;
    play.textContent = "Play";
  }
  function seek(wanted) {
    pause();
    moveTo(wanted);
  }

  slider.addEventListener("input", () => seek(slider.valueAsNumber - 1));
  listenForArrowKeys((change) => seek(position + change));
  moveTo(0);
  return controls(
    button("first", "First", () => seek(0)),
    button("previous", "Previous", () => seek(position - 1)),
    play,
    button("next", "Next", () => seek(position + 1)),
    button("last", "Last", () => seek(end)),
    slider, counter);
}

function replayView(game) {
  const ownScoreboards = new Map([["pig", pigScoreboard], ["race", raceScoreboard]]);
  const scoreboard = (ownScoreboards.get(game.kind) ?? drawnBoard)(game);
  const [board, narration] = [html("div"), html("div", { class: "narration" })];
  let shown = 0;
  const figures = courseFigures(game, stepCursor(() => shown));
  const show = (position) => {
    shown = position;
    const recent = game.steps.slice(Math.max(0, position + 1 - NARRATED_STEPS), position + 1);
    refill(board, scoreboard(position), winChanceLine(game, position));
    refill(narration, recent.map((step) => html("div", {}, step.text.trimEnd())));
    for (const box of figures.filter(({ isConnected }) => isConnected)) chartIn(box).draw();
  };
  return [
    transport(game.steps.length, show),
    html("div", { class: "stage" }, board, narration),
    figures,
    game.no_win_chance && note(`There is no chart of the win chance: ${game.no_win_chance}.`),
    stepsTable(game),
  ];
}

function replaySection(game) {
  const seated = game.players.map(({ name, strategy }) => `${name} (${strategy})`);
  return section("replay", "Replay",
    lead(outcomeText(game)),
    facts([["Game", rulesText({ kind: game.kind, ...game.rules })], ["Players", nameList(seated)]]),
    game.steps.length > 0 ? replayView(game) : note("No move was made."));
}
