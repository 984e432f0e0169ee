// A button for each legal move. Where they are many, moves whose names start alike share one control.

const FEW_MOVES = 12;
const BEST_MOVES = 2;
const FOLDED_GROUP = 3; // Fewer are quicker to tap as they are.

function moveButton({ name, hint, play }) {
  const look = /^[\d.]+%$/.test(hint) ? { class: "chance" } : {};
  const element = button("move", [name, hint && html("small", look, hint)], play);
  element.value = name;
  return element;
}

function rowOfMoves(moves) {
  return html("div", { class: "move-row" }, moves.map(moveButton));
}

function firstWord({ name }) {
  return name.split(" ")[0];
}

function wordsAfterFirst({ name }) {
  return name.split(" ").slice(1);
}

/** The numbers that follow the first word, in order: "keep 5 1" has 1 and 5, and "keep none" has none. */
function numbersOf(move) {
  return wordsAfterFirst(move).filter((word) => /^\d+$/.test(word)).sort((a, b) => a - b);
}

/** Whether each move picks another set of numbers, as the moves that keep dice do. */
function picksNumbers(moves) {
  const picks = moves.map(numbersOf);
  return new Set(picks.map(String)).size === moves.length && picks.some((numbers) => numbers.length > 1) &&
    moves.every((move, i) => picks[i].length === 0 || picks[i].length === wordsAfterFirst(move).length);
}

/** Dice to tap, and one button for the move that picks them. */
function dicePicker(moves) {
  const times = (list, face) => list.filter((each) => each === face).length;
  const hand = []; // Each face, as often as any move has it.
  for (const numbers of moves.map(numbersOf)) {
    for (const face of numbers) if (times(hand, face) < times(numbers, face)) hand.push(face);
  }
  const dice = hand.sort((a, b) => a - b).map((face) => ({ face, isPicked: false }));
  const confirmation = html("span", { class: "confirmation" });
  const showMove = () => {
    const picked = dice.filter((die) => die.isPicked).map((die) => die.face);
    const move = moves.find((each) => String(numbersOf(each)) === String(picked));
    refill(confirmation, move ? moveButton(move) : note(`Tap the dice to ${firstWord(moves[0])}.`));
  };
  const toggles = dice.map((die) => {
    const toggle = button("die", dieView(die.face, false), () => {
      die.isPicked = !die.isPicked;
      toggle.setAttribute("aria-pressed", die.isPicked);
      refill(toggle, dieView(die.face, die.isPicked));
      showMove();
    });
    toggle.setAttribute("aria-pressed", false);
    return toggle;
  });
  showMove();
  return html("div", { class: "move-row picker" }, toggles, confirmation);
}

/** A row of first words, and under it the moves that start with the one that is chosen. */
function wordPicker(groups) {
  const rest = html("div");
  const choose = (chosen) => {
    tabs.forEach((tab, i) => tab.setAttribute("aria-pressed", i === chosen));
    refill(rest, rowOfMoves(groups[chosen]));
  };
  const tabs = groups.map((moves, i) => button("word", `${firstWord(moves[0])} …`, () => choose(i)));
  choose(0);
  return [html("div", { class: "move-row words" }, tabs), rest];
}

function manyMovesView(moves) {
  const byName = [...moves].sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const byFirstWord = new Map(byName.map((move) => [firstWord(move), []]));
  for (const move of byName) byFirstWord.get(firstWord(move)).push(move);
  const groups = [...byFirstWord.values()].filter((group) => group.length >= FOLDED_GROUP);
  const others = groups.filter((group) => !picksNumbers(group));
  const grouped = new Set(groups.flat());
  // With hints the best come first, and are never folded away.
  const plain = moves.filter((move, i) => !grouped.has(move) || (move.hint && i < BEST_MOVES));
  return [
    groups.filter(picksNumbers).map(dicePicker),
    others.length > 0 && wordPicker(others),
    rowOfMoves(plain),
    groups.length > 0 && folded("moves", `All ${count(moves.length)} moves`, () => rowOfMoves(moves)),
  ];
}

/** Calls `choose(number, option)` at most once for each choice that it shows. */
function movesView(choose) {
  const element = html("div", { class: "moves", role: "group", "aria-label": "Your moves", tabindex: -1 });
  let shown;
  const show = (choice) => {
    if (shown === choice?.number) return;
    shown = choice?.number;
    const hadFocus = element.contains(document.activeElement) || document.activeElement === document.body;
    const playing = (option) => () => {
      if (element.hasAttribute("aria-busy")) return;
      element.setAttribute("aria-busy", true);
      choose(choice.number, option);
    };
    const moves = (choice?.options ?? []).map((option, i) => ({ ...option, play: playing(i) }));
    element.removeAttribute("aria-busy");
    const areMany = moves.length > FEW_MOVES;
    if (areMany) element.classList.add("many"); // For good, so that the board keeps its size.
    refill(element, areMany ? manyMovesView(moves) : rowOfMoves(moves));
    if (hadFocus) (element.querySelector("button") ?? element).focus({ preventScroll: true });
  };
  return { element, show };
}
