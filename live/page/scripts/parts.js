// What a guest's page and the host's have in common.

const CLOCK_TICK_MS = 250;
const URGENT_SECONDS = 10;
const CLOCKS_SHOWN = 3;
const STORY_LINES = 200;

/** An element that `show(...facts)` fills with `build(...facts)`, whenever those facts change. */
function livePart(attributes, build) {
  const { element, update } = steadyPart(attributes);
  return { element, show: (...facts) => update(facts, () => build(...facts)) };
}

function headingPart() {
  return livePart({}, (title, facts) => html("header", {}, html("h1", {}, title), note(facts.join(" · "))));
}

function mainButton(name, label, onPress) {
  const element = button(name, label, onPress);
  element.classList.add("main");
  return element;
}

function tickClock(clock) {
  const seconds = Math.max(0, Math.ceil((clock.dataset.due - performance.now()) / 1000));
  clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  clock.classList.toggle("urgent", seconds <= URGENT_SECONDS);
  return clock;
}

function tickClocks() {
  document.querySelectorAll(".clock").forEach(tickClock);
}

function clockView(milliseconds) {
  const due = performance.now() + milliseconds;
  return tickClock(html("span", { class: "clock", role: "timer", "data-due": due }));
}

/** Whom a table waits for, or how its match has ended. */
function waitingText({ verdict, clocks = [], game, games, games_done: done }) {
  if (verdict) return verdict;
  if (!game) return `${count(done)} of ${plural(games, "game")} played.`;
  const [first, more] = [clocks.slice(0, CLOCKS_SHOWN), clocks.length - CLOCKS_SHOWN];
  return clocks.length > 0 && [
    "Waiting for ", first.map(({ name, ms }, i) => [i > 0 && ", ", name, " ", clockView(ms)]),
    more > 0 && ` and ${more} more`,
  ];
}

function progressText({ phase, round, rounds }, table) {
  if (phase !== "playing") return [];
  return [
    rounds > 1 && `round ${round} of ${rounds}`,
    table?.game && table.games > 1 && `game ${table.game_number + 1} of ${table.games}`,
  ].filter(Boolean);
}

/** A table's board, drawn as in a replay. */
function liveBoard() {
  const { element, update } = steadyPart({ class: "live-board" });
  let board;
  const show = (table) => {
    element.hidden = !table?.game;
    update([table?.id, table?.game_number], () => (board = boardView()).element);
    if (table?.game) board.show(table.game, table.game.steps.length - 1);
  };
  return { element, show };
}

/** What has happened, with the newest line at the top. */
function storyView() {
  const element = html("div", { class: "story", role: "log", "aria-label": "What happened", tabindex: 0 });
  const add = (lines, isWhole) => {
    if (isWhole) element.replaceChildren();
    for (const line of lines) element.prepend(html("div", {}, line));
    while (element.children.length > STORY_LINES) element.lastChild.remove();
  };
  return { element, add };
}

function standingsView({ heading, rows }, ownName) {
  if (rows.length === 0) return null;
  const isRanked = rows[0].rank > 0;
  const cells = (tag, rank, name, figure) => [
    isRanked && html(tag, { class: "number" }, rank),
    html(tag, {}, name),
    html(tag, { class: "number" }, figure),
  ];
  return html("table", { class: "standings", "aria-label": "Standings" },
    html("thead", {}, html("tr", {}, cells("th", "Rank", "Player", heading))),
    html("tbody", {}, rows.map(({ rank, name, figure, forfeits }) =>
      html("tr", name === ownName ? { "aria-current": true } : {},
        cells("td", rank, [name, forfeits > 0 && html("span", { class: "note" }, " forfeited")], figure)))));
}

function standingsPart() {
  return livePart({ class: "scores" }, (standings, ownName) =>
    [standingsView(standings, ownName), note(standings.remark)]);
}

function seatsText({ guests, seats, is_resuming: isResuming }) {
  if (isResuming) return "the games go on when everyone is back";
  return `${guests.length} of ${plural(seats, "seat")} taken`;
}
