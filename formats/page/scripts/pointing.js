// Reading the cells of a drawing by the mouse, a finger or the arrow keys.
//
// The cells are described by:
//   columns, rows   how many there are
//   at              (x, y) => the [column, row] there, in the drawing's pixels
//   centre          (column, row) => its [x, y]
//   describe        (column, row) => what is shown beside it
//   onPick, start   optional: what a click, a second tap or Enter does, and where the keys start

const KEY_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const READOUT_GAP = 14;

function placeReadout(readout) {
  const { left, top } = readout.previousSibling.getBoundingClientRect();
  const { clientWidth: width, clientHeight: height } = document.documentElement;
  const above = top - READOUT_GAP - readout.offsetHeight;
  readout.style.left = `${clamp(left - readout.offsetWidth / 2, 4, width - readout.offsetWidth - 4)}px`;
  readout.style.top = `${above >= 0 ? above : Math.min(top + READOUT_GAP, height - readout.offsetHeight)}px`;
}

function keepReadoutsBesideCells() {
  const follow = () => document.querySelectorAll(".reading .readout").forEach(placeReadout);
  addEventListener("scroll", follow, true);
}

function pointable(picture, description, cells) {
  const marker = html("div", { class: "marker" });
  const readout = html("p", { class: "readout", role: "status" });
  const sheet = html("div", {
    class: "sensor", tabindex: 0, role: "application", name: description,
    "aria-label": `${description}. The arrow keys read it.`,
  }, marker, readout);
  let [current, isTouch] = [cells.start ?? [0, 0], false];

  const hide = () => sheet.classList.remove("reading");
  const show = (cell) => {
    current = cell;
    const [x, y] = cells.centre(...cell);
    Object.assign(marker.style, { left: `${x}px`, top: `${y}px` });
    refill(readout, cells.describe(...cell), isTouch && cells.onPick && "\nTap again to choose it.");
    sheet.classList.add("reading");
    placeReadout(readout);
  };
  const cellAt = (event) => {
    const box = sheet.getBoundingClientRect();
    return cells.at(event.clientX - box.left, event.clientY - box.top);
  };
  const listeners = {
    pointerdown: (event) => (isTouch = event.pointerType === "touch"),
    pointermove: (event) => event.pointerType !== "touch" && show(cellAt(event)),
    pointerleave: (event) => event.pointerType !== "touch" && hide(),
    blur: hide,
    click: (event) => {
      const isRead = sheet.classList.contains("reading") && String(cellAt(event)) === String(current);
      show(cellAt(event));
      if (!isTouch || isRead) cells.onPick?.(...current);
    },
    keydown: (event) => {
      if (event.key === "Escape") hide();
      if (event.key === "Enter") {
        event.preventDefault(); // Or it would also press whatever the pick gives the focus to.
        cells.onPick?.(...current);
      }
      if (!KEY_STEPS[event.key]) return;
      event.preventDefault();
      const [across, down] = sheet.classList.contains("reading") ? KEY_STEPS[event.key] : [0, 0];
      isTouch = false;
      show([clamp(current[0] + across, 0, cells.columns - 1), clamp(current[1] + down, 0, cells.rows - 1)]);
      marker.scrollIntoView({ block: "nearest", inline: "nearest" });
      placeReadout(readout);
    },
  };
  for (const [kind, listener] of Object.entries(listeners)) sheet.addEventListener(kind, listener);
  return html("div", { class: "pointable" }, picture, sheet);
}
