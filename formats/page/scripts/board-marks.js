// Pieces, dice and players' names.

const LONGEST_BOARD_NAME = 16;

// The squares of a 3 by 3 grid that have a pip, for each face.
const DIE_PIPS = new Map([
  ["1", [4]], ["2", [2, 6]], ["3", [2, 4, 6]],
  ["4", [0, 2, 6, 8]], ["5", [0, 2, 4, 6, 8]], ["6", [0, 2, 3, 5, 6, 8]],
]);

/** A polygon whose corners are at those distances from the middle in turn, the first at that angle. */
function pieceShape(corners, distances, degrees = 0) {
  const points = Array.from({ length: corners }, (_, corner) => {
    const angle = 2 * Math.PI * (corner / corners + degrees / 360);
    const distance = distances[corner % distances.length];
    return `${50 + distance * Math.sin(angle)}% ${50 - distance * Math.cos(angle)}%`;
  });
  return `polygon(${points})`;
}

// One for each seat that a turn game can have, so that no piece is known by its colour alone.
const PIECE_SHAPES = [
  "circle(46%)", "inset(8% round 16%)", "polygon(50% 2%, 100% 92%, 0 92%)", pieceShape(4, [52]),
  pieceShape(10, [53, 27]), pieceShape(6, [50], 30), "polygon(0 8%, 100% 8%, 50% 98%)",
  pieceShape(8, [52, 22]), pieceShape(5, [51]), pieceShape(8, [64, 24], 45), pieceShape(16, [50, 32]),
  "ellipse(50% 30%)",
];

function playerName({ players }, player) {
  return players[player]?.name ?? MISSING;
}

function pieceView(game, player, label = `${playerName(game, player)}'s piece`) {
  const style = `${playerColourStyle(player)}; --shape: ${PIECE_SHAPES[player % PIECE_SHAPES.length]}`;
  return html("span", { class: "piece", role: "img", "aria-label": label, style });
}

function shortenedName(name) {
  const letters = lettersOf(name);
  return letters.length <= LONGEST_BOARD_NAME ? name : cutInMiddle(letters, LONGEST_BOARD_NAME - 1);
}

/** With the player's piece. Given a step, it is marked if that player is to play or has won. */
function nameView(game, player, { next, winners } = {}) {
  const name = playerName(game, player);
  const isCurrent = player === next || Boolean(winners?.includes(player));
  const spoken = { role: "img", "aria-label": name, "aria-current": isCurrent }; // Its text may be left out.
  return html("span", { class: "board-name", title: name, style: playerColourStyle(player), ...spoken },
    pieceView(game, player), html("span", { class: "name" }, shortenedName(name)));
}

/** `face` is a number or text. "?" is a die whose face is not known. */
function dieView(face, kept = false) {
  const text = String(face);
  const pip = (square) =>
    html("i", { style: `grid-area: ${Math.floor(square / 3) + 1} / ${(square % 3) + 1}` });
  const pips = DIE_PIPS.get(text)?.map(pip);
  const look = sentences("die",
    pips && "pips", text === "?" && "unknown", text.length > 2 && "worded", kept && "kept");
  const label = sentences(text === "?" ? "unknown die" : `die ${text}`, kept && "(kept)");
  return html("span", { class: look, role: "img", "aria-label": label }, pips ?? html("span", {}, text));
}
