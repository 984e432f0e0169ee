// One game, to step through.

const PLAY_INTERVAL_MS = 600;
const NARRATED_STEPS = 12;
const MAX_DRAWN_STEPS = 2000;
const MOMENTS_LISTED = 3;

/** In a turn game only a move or a throw counts, as it does for `--from`. */
function stepNumber(steps, index) {
  if (!isKnown(steps[0].number)) return index + 1;
  return steps[index].number ?? stepNumber(steps, index - 1); // A closing remark has none of its own.
}

function hasScores(steps) {
  return steps.some((step) => step.scores);
}

/** A Chart.js plug-in: an upright line at the step that the replay is on. */
function stepCursor(currentStep) {
  const draw = ({ ctx: pen, chartArea, scales }) => {
    const x = scales.x.getPixelForValue(currentStep());
    pen.save();
    pen.fillStyle = theme().ink;
    pen.fillRect(x - 0.75, chartArea.top, 1.5, chartArea.height);
    pen.restore();
  };
  return { id: "cursor", afterDatasetsDraw: draw };
}

/** The few steps {index, from, to} that changed a value most. `reached` may see less than the whole step. */
function greatestChanges(steps, valueOf, reached = valueOf) {
  const size = ({ from, to }) => Math.abs(to - from);
  return steps
    .map((step, index) => ({ index, from: index > 0 ? valueOf(steps[index - 1]) : NaN, to: reached(step) }))
    .filter((change) => size(change) > 1e-6)
    .sort((a, b) => size(b) - size(a))
    .slice(0, MOMENTS_LISTED);
}

function greatestSwings(steps, reached) {
  return greatestChanges(steps, (step) => step.win_chance, reached);
}

/** A choice changes the win chance only if it is a mistake. Without chances, points tell what mattered. */
function momentsView({ steps, players }, seek) {
  const swingText = ({ from, to }) =>
    `${players[0].name}'s chance went from ${percent(from)} to ${percent(to)}.`;
  const list = (heading, moments, remark) => moments.length > 0 && [
    html("h3", {}, heading),
    html("ol", { class: "moments" }, moments.map((moment) => html("li", {},
      button("moment", `Step ${count(stepNumber(steps, moment.index))}`, () => seek(moment.index)), " ",
      steps[moment.index].text.trim().replace(/\s+/g, " "), remark && note(remark(moment))))),
  ];
  if (greatestSwings(steps).length === 0) {
    return list("What scored most", greatestChanges(steps, (step) => step.scores && sum(step.scores)));
  }
  const chosen = (step) => (step.is_choice ? step.chance_before_dice ?? step.win_chance : NaN);
  return [
    list("What changed the odds most", greatestSwings(steps), swingText),
    list("The choices that cost most, whatever the dice then did", greatestSwings(steps, chosen), swingText),
  ];
}

/** The win chance and the scores over the whole game. */
function courseFigures({ steps, players, win_chance_basis: basis }, cursor) {
  const drawn = thinned(indices(steps.length), MAX_DRAWN_STEPS);
  const swing = greatestSwings(steps)[0];
  const thinning = drawn.length < steps.length &&
    `${count(drawn.length)} evenly spaced steps of ${count(steps.length)} are drawn; the table has them all.`;
  const series = (label, valueOf) => ({
    label,
    data: drawn.map((index) => ({ x: stepNumber(steps, index), y: valueOf(steps[index]), index }))
      .filter(({ y }) => isKnown(y)),
  });
  const [first, last] = [stepNumber(steps, 0), stepNumber(steps, drawn.at(-1))];
  const x = wholeNumberAxis("Step", { min: first, max: Math.max(first + 1, last) });
  const chart = (lines, y, format) => lineChart(lines, x, y, { plugins: [cursor], format });
  const chances = series("Win chance", (step) => step.win_chance);
  chances.pointRadius = chances.data.map((point) => (point.index === swing?.index ? 6 : 0));
  const scores = players.map(({ name }, seat) =>
    ({ ...series(name, (step) => step.scores?.[seat]), stepped: true }));
  return [
    chances.data.length > 0 && figure("win-chance", `${players[0].name}'s chance of winning`,
      [`After each step, ${basis}.`, swing && "The dot is the greatest change.", thinning],
      chart([chances], percentAxis("Win chance", { min: 0, max: 1 }), percent)),
    hasScores(steps) &&
    figure("scores", "Scores", thinning, chart(scores, wholeNumberAxis("Score", { beginAtZero: true }))),
  ].filter(Boolean);
}

function stepsTable({ steps, players }) {
  return foldedTable("steps", steps, [
    numberColumn("Step", (_, index) => count(stepNumber(steps, index))),
    textColumn("Narration", (step) => step.text.trimEnd()),
    steps.some((step) => isKnown(step.turn_total)) &&
    numberColumn("Turn total", (step) => count(step.turn_total)),
    hasScores(steps) && players.map(({ name }, i) => numberColumn(name, (step) => count(step.scores?.[i]))),
    steps.some((step) => isKnown(step.win_chance)) &&
    numberColumn("Win chance", (step) => precisePercent(step.win_chance)),
  ]);
}

/** Left and right step from anywhere on the page, except in what has its own use for them. */
function listenForArrowKeys(stepBy) {
  document.addEventListener("keydown", (event) => {
    const change = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isTaken = event.target.closest?.("input, select, .scroller, .sensor, pre");
    if (!change || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    stepBy(change);
  });
}

/** The buttons, slider and keys. Calls `show(position)` at the start and whenever the position changes. */
function transport(steps, show) {
  const end = steps.length - 1;
  let position = 0;
  let timer = null;
  const slider = html("input", { type: "range", name: "step", min: 1, max: end + 1, "aria-label": "Step" });
  slider.autocomplete = "off";
  const counter = html("output", { class: "note" });
  const play = button("play", "Play", () => (timer === null ? start() : pause()));

  function moveTo(wanted) {
    position = clamp(wanted, 0, end);
    slider.value = position + 1;
    counter.textContent = `Step ${count(stepNumber(steps, position))} of ${count(stepNumber(steps, end))}`;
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
  const element = controls(
    button("first", "First", () => seek(0)),
    button("previous", "Previous", () => seek(position - 1)),
    play,
    button("next", "Next", () => seek(position + 1)),
    button("last", "Last", () => seek(end)),
    slider, counter);
  return { element, seek };
}

function replayView(game) {
  const ownScoreboards = new Map([["pig", pigScoreboard], ["race", raceScoreboard]]);
  const scoreboard = (ownScoreboards.get(game.kind) ?? drawnBoard)(game);
  const [board, narration] = [html("div"), html("div", { class: "narration" })];
  let shown = 0;
  const figures = courseFigures(game, stepCursor(() => stepNumber(game.steps, shown)));
  const show = (position) => {
    shown = position;
    const recent = game.steps.slice(Math.max(0, position + 1 - NARRATED_STEPS), position + 1);
    refill(board, scoreboard(position), winChanceLine(game, position));
    refill(narration, html("div", {}, recent.map((step) => html("div", {}, step.text.trimEnd()))));
    for (const box of figures.filter(({ isConnected }) => isConnected)) chartIn(box).draw();
  };
  const { element, seek } = transport(game.steps, show);
  const stage = html("div", { class: "stage" }, board, narration);
  stage.addEventListener("redraw", () => show(shown));
  stage.classList.add("redrawn");
  return [
    element,
    stage,
    momentsView(game, (position) => {
      seek(position);
      element.scrollIntoView({ block: "nearest" });
    }),
    figures,
    game.no_win_chance && note(`There is no chart of the win chance: ${game.no_win_chance}.`),
    stepsTable(game),
  ];
}

function replaySection(game) {
  const seated = game.players.map(({ name, strategy }) => `${name} (${strategy})`);
  return section("replay", "Replay",
    game.verdict && lead(game.verdict),
    facts([["Game", rulesText({ kind: game.kind, ...game.rules })], ["Players", nameList(seated)]]),
    game.steps.length > 0 ? replayView(game) : note("No move was made."));
}
