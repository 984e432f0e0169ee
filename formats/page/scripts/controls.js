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

/** Picks one of `labels` by index. `set` changes what it shows without calling `onPick`. */
function picker(name, title, labels, picked, onPick) {
  const isMenu = labels.length <= MAX_MENU_ITEMS;
  const input = isMenu
    ? html("select", { name }, labels.map((label, index) => html("option", { value: index + 1 }, label)))
    : html("input", { name, type: "number", min: 1, max: labels.length });
  const echo = html("span");
  const set = (index) => {
    input.value = index + 1;
    if (!isMenu) echo.textContent = `of ${count(labels.length)}: ${labels[index]}`;
  };
  input.addEventListener("change", () => {
    const index = clamp(Math.round(Number(input.value)) - 1, 0, labels.length - 1);
    set(index);
    onPick(index);
  });
  set(picked);
  return { element: html("label", {}, title, input, echo), set };
}

/** Shows `total` things a page at a time. `build(start, end)` makes a page; `reveal` turns to an index. */
function pager(noun, total, pageSize, build) {
  const page = html("div", { class: "scroller" });
  const position = html("span", { class: "note" });
  let start = 0;
  const earlier = button("earlier", "Previous page", () => reveal(start - pageSize));
  const later = button("later", "Next page", () => reveal(start + pageSize));
  const final = button("final", "Last page", () => reveal(total - 1));
  const opening = button("opening", "First page", () => reveal(0));

  function reveal(index) {
    start = index - (index % pageSize);
    const end = Math.min(start + pageSize, total);
    position.textContent = `${noun} ${count(start + 1)} to ${count(end)} of ${count(total)}`;
    opening.disabled = earlier.disabled = start === 0;
    later.disabled = final.disabled = end === total;
    refill(page, build(start, end));
  }

  reveal(0);
  const turners = total > pageSize && controls(opening, earlier, later, final, position);
  return { element: html("div", {}, turners, page), reveal };
}
