// The messages of one game as a sequence diagram: a lane for each actor, grouped by node.

const MAX_PLAYER_LANES = 8;
const MESSAGES_PER_PAGE = 50;
const MESSAGE_HEIGHT = 27;
const LANES_TOP = 66;
const LANES_WIDTH = 940;
const MAX_LANE_WIDTH = 310;
const NUMBER_MARGIN = 60;
const VERDICT_MARGIN = 100;
const REFEREE = null;
const OTHER_PLAYERS = -1;

function nodeName(node) {
  return node || "this process";
}

function actorName({ players }, actor) {
  return isKnown(actor) ? players[actor].name : "Referee";
}

/** Lanes {actor, name, node} from left to right. Players beyond the limit share the last one. */
function lanesOf(game) {
  const seats = featuredPlayers(game, MAX_PLAYER_LANES);
  const lanes = [REFEREE, ...seats].map((actor) =>
    ({ actor, name: actorName(game, actor), node: nodeName(game.players[actor]?.node) }));
  const hidden = game.players.length - seats.length;
  if (hidden > 0) lanes.push({ actor: OTHER_PLAYERS, name: plural(hidden, "other"), node: "any node" });
  return [...groupBy(lanes, (lane) => lane.node).values()].flat();
}

function laneLayout(game) {
  const lanes = lanesOf(game);
  const laneWidth = Math.min(MAX_LANE_WIDTH, LANES_WIDTH / lanes.length);
  const centres = new Map(lanes.map(({ actor }, i) => [actor, NUMBER_MARGIN + (i + 0.5) * laneWidth]));
  const centre = (actor) => centres.get(actor ?? REFEREE) ?? centres.get(OTHER_PLAYERS);
  return { lanes, laneWidth, centre, right: NUMBER_MARGIN + lanes.length * laneWidth };
}

/** What a message means for the tie, if it is the winning-number throw of a player who tied. */
function tieVerdict({ winner, tied }, { from, to, hit }) {
  const player = from ?? to;
  if (!hit || !tied?.includes(player)) return "";
  return player === winner ? "tied: won" : "tied: lost";
}

/** Cut to `width`, with the whole text as its tooltip. */
function fittedLabel(text, width, place, style) {
  const limit = Math.max(4, Math.floor(width / (14 * CHARACTER_WIDTH)));
  return svg("g", {}, svg("title", {}, text), svgLabel(shortened(text, limit), place, style));
}

function nodeBoxes({ lanes, laneWidth, centre }, height) {
  return [...groupBy(lanes, (lane) => lane.node)].map(([node, members]) => {
    const [x, width] = [centre(members[0].actor) - laneWidth / 2 + 3, members.length * laneWidth - 6];
    return [
      svg("rect", { class: "node", x, y: 1, width, height: height - 2, rx: 6 }),
      fittedLabel(node, width, [x + width / 2, 18], { class: "node-name", "font-style": "italic" }),
    ];
  });
}

function lifelines({ lanes, laneWidth, centre }, height) {
  return lanes.map(({ actor, name }) => [
    fittedLabel(name, laneWidth, [centre(actor), 44], { class: "actor" }),
    svg("path", { class: "lifeline", d: `M${centre(actor)} 58V${height - 8}` }),
  ]);
}

function messageArrow(game, { centre, right }, index, y) {
  const message = game.messages[index];
  const [from, to] = [centre(message.from), centre(message.to)];
  const barb = to > from ? -10 : 10;
  const verdict = tieVerdict(game, message);
  const left = Math.min(from, to) + 14;
  // Words sit by their sender, unless they would run past the arrow's head.
  const isAtTail = to < from && message.text.length * 13 * CHARACTER_WIDTH < from - left - 10;
  const [x, anchor] = isAtTail ? [from - 10, "end"] : [left, "start"];
  const band = { class: "band", y: y - 21, width: right + VERDICT_MARGIN, height: MESSAGE_HEIGHT };
  return svg("g", { class: sentences("message", message.hit && "hit", verdict && "tie") },
    verdict && [svg("rect", band), svgLabel(verdict, [right + 8, y - 7], { anchor: "start" })],
    svgLabel(count(index + 1), [NUMBER_MARGIN - 4, y - 7], { anchor: "end", fill: "currentcolor" }),
    svg("path", { class: "shaft", d: `M${from} ${y}H${to + barb}` }),
    svg("path", { class: "head", d: `M${to} ${y}l${barb} -4.5v9z` }),
    fittedLabel(message.text, right - left, [x, y - 11], { anchor, class: "words" }));
}

function sequencePage(game, layout, start, end) {
  const height = LANES_TOP + (end - start) * MESSAGE_HEIGHT + 16;
  const arrow = (row) => messageArrow(game, layout, start + row, LANES_TOP + (row + 1) * MESSAGE_HEIGHT - 4);
  return drawing(layout.right + VERDICT_MARGIN, height, "Sequence diagram of the messages between actors",
    nodeBoxes(layout, height), lifelines(layout, height), indices(end - start).map(arrow));
}

function sequenceCaption(game) {
  const { messages, players, tied, rules, messages_left_out: leftOut } = game;
  return [
    "Time runs downward, in the order in which the referee sent or received the messages.",
    messages.some((message) => message.hit) && "A heavy arrow carries a throw of the winning number.",
    tied?.length > 0 && [
      `The shaded rows are the tie. ${outcomeText(game)}`,
      rules.order !== "arrival" && "The order of the arrows played no part in that.",
    ],
    players.length > MAX_PLAYER_LANES &&
    `Only ${MAX_PLAYER_LANES} of ${count(players.length)} players have a lane of their own.`,
    leftOut > 0 && `The record has ${plural(leftOut, "later message")} that this page leaves out.`,
  ];
}

function sequenceSection(game) {
  const { messages } = game;
  const layout = laneLayout(game);
  const pages = pager("Messages", messages.length, MESSAGES_PER_PAGE,
    (start, end) => sequencePage(game, layout, start, end));
  const decider = messages.findIndex((message) => tieVerdict(game, message) === "tied: won");
  return section("sequence", "Actors",
    figure("sequence", "The messages that were sent", sequenceCaption(game),
      decider >= 0 && messages.length > MESSAGES_PER_PAGE &&
      button("tie", "Go to the throw that won the tie", () => pages.reveal(decider)),
      pages.element),
    foldedTable("messages", messages, [
      numberColumn("Number", (_, index) => count(index + 1)),
      textColumn("From", (message) => actorName(game, message.from)),
      textColumn("To", (message) => actorName(game, message.to)),
      textColumn("Message", (message) => message.text),
      game.tied?.length > 0 && textColumn("Tie", (message) => tieVerdict(game, message)),
    ]));
}
