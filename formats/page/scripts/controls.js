// Buttons, pickers and pagers.

const MAX_MENU_ITEMS = 2000;

function controls(...children) {
  return html("div", { class: "controls" }, children);
}

function button(name, label, onPress) {
  const element = html("button", { type: "button", name }, label);
  element.addEventListener("click", onPress);
  return element;
}

/** Picks one of `labels` by index. `set` changes what it shows without calling `onPick`. Where there are too
 * many for a menu, the reader types one of their `numbers`. */
function picker(name, title, labels, picked, onPick, numbers = labels.map((_, index) => index + 1)) {
  const isMenu = labels.length <= MAX_MENU_ITEMS;
  // Or else Back would bring the menu's old choice, and not its charts.
  const common = { name, autocomplete: "off" };
  const input = isMenu
    ? html("select", common, labels.map((label, i) => html("option", { value: numbers[i] }, isolated(label))))
    : html("input", { ...common, type: "number", min: numbers[0], max: numbers.at(-1) });
  const echo = html("span");
  const set = (index) => {
    input.value = numbers[index];
    if (!isMenu) refill(echo, labels[index]);
  };
  input.addEventListener("change", () => {
    const index = Math.max(0, numbers.findLastIndex((number) => number <= Number(input.value)));
    set(index);
    onPick(index);
  });
  set(picked);
  return { element: html("label", {}, html("span", {}, title), input, echo), set };
}

/** Shows `total` things a page at a time. `build(start, end)` makes a page. */
function pager(noun, total, pageSize, build) {
  const page = html("div");
  const position = html("span", { class: "note" });
  let start = 0;
  const opening = button("opening", "First page", () => reveal(0));
  const earlier = button("earlier", "Previous page", () => reveal(start - pageSize));
  const later = button("later", "Next page", () => reveal(start + pageSize));
  const final = button("final", "Last page", () => reveal(total));

  function reveal(index) {
    start = Math.floor(clamp(index, 0, Math.max(0, total - 1)) / pageSize) * pageSize;
    const end = Math.min(start + pageSize, total);
    position.textContent = `${noun} ${count(start + 1)} to ${count(end)} of ${count(total)}`;
    // A button that was really disabled would drop the focus.
    for (const each of [opening, earlier]) each.setAttribute("aria-disabled", start === 0);
    for (const each of [later, final]) each.setAttribute("aria-disabled", end === total);
    refill(page, build(start, end));
  }

  reveal(0);
  return html("div", {}, total > pageSize && controls(opening, earlier, later, final, position), page);
}
