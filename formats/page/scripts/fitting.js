// Drawings are never scaled, which would shrink their text. Each is drawn again to fit screen or paper.

const PRINT_WIDTH = 680;
const RULER = document.createElement("canvas").getContext("2d");
let isPrinting = PRINT_MEDIA.matches;

function pageWidth() {
  return isPrinting ? PRINT_WIDTH : document.getElementById("report").clientWidth;
}

function redrawn(draw) {
  const box = html("div", { class: "redrawn" }, draw());
  box.addEventListener("redraw", () => refill(box, draw()));
  return box;
}

function followSurroundings() {
  let drawnFor = "";
  const redraw = (printing) => {
    isPrinting = printing;
    const now = String([printing, pageWidth(), DARK_MEDIA.matches]);
    if (now === drawnFor) return;
    drawnFor = now;
    applyTheme({ isOnPaper: isPrinting });
    Object.assign(Chart.defaults, { color: theme().ink, borderColor: theme().rule });
    for (const box of document.querySelectorAll(".redrawn")) box.dispatchEvent(new Event("redraw"));
  };
  addEventListener("resize", () => redraw(isPrinting));
  addEventListener("beforeprint", () => redraw(true));
  addEventListener("afterprint", () => redraw(false));
  for (const media of [PRINT_MEDIA, DARK_MEDIA]) media.onchange = () => redraw(PRINT_MEDIA.matches);
  redraw(isPrinting);
}

/** Measured in bold, so that the width is enough for either weight. */
function textWidth(text, size = 14) {
  RULER.font = `600 ${size}px system-ui, sans-serif`;
  return RULER.measureText(text).width;
}

/** Shortened to that width, if need be. */
function fitted(text, width, size = 14) {
  if (textWidth(text, size) <= width) return isolated(text);
  const letters = lettersOf(text);
  let kept = Math.min(letters.length - 1, Math.ceil(width / 3));
  while (kept > 0 && textWidth(cutInMiddle(letters, kept), size) > width) --kept;
  return isolated(cutInMiddle(letters, kept));
}

/** Names that would then look alike are shown from where they differ. */
function allFitted(texts, width, size = 14) {
  const labels = texts.map((text) => fitted(text, width, size));
  for (const alike of groupBy(indices(texts.length), (index) => labels[index]).values()) {
    if (alike.length === 1) continue;
    const spelled = alike.map((index) => lettersOf(texts[index]));
    const shared = spelled[0].findIndex((letter, at) => spelled.some((other) => other[at] !== letter));
    alike.forEach((index, i) => {
      labels[index] = fitted(`…${spelled[i].slice(Math.max(0, shared - 2)).join("")}`, width, size);
    });
  }
  return labels;
}
