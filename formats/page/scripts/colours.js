// Colours that readers with any common colour blindness can tell apart.

// The players' are Okabe and Ito's, without the yellow, which vanishes on a projector.
const SHARED_COLOURS = ["#009e73", "#cc79a7", "#e69f00"];
const LIGHT_THEME = {
  paper: "#ffffff", ink: "#1c2430", muted: "#535e6c", rule: "#d9dee4", wash: "#f4f6f8", blank: "#d4d7db",
  blue: "#0072b2", vermilion: "#c25200", alarm: "#fdf1e7", sky: "#56b4e9",
};
const DARK_THEME = {
  paper: "#14181e", ink: "#e6eaef", muted: "#a9b4c1", rule: "#39424e", wash: "#1f252e", blank: "#454d58",
  blue: "#56b4e9", vermilion: "#ff8f45", alarm: "#38261a", sky: "#2f86c4",
};
const DARK_MEDIA = matchMedia("(prefers-color-scheme: dark)");
const PRINT_MEDIA = matchMedia("print");
const PLAYER_COLOURS = 7;

let currentTheme = LIGHT_THEME;

function theme() {
  return currentTheme;
}

/** The style sheets and the charts take their colours from here. Call it again when DARK_MEDIA changes. */
function applyTheme({ isOnPaper = PRINT_MEDIA.matches } = {}) {
  currentTheme = DARK_MEDIA.matches && !isOnPaper ? DARK_THEME : LIGHT_THEME;
  const { style } = document.documentElement;
  for (const [name, colour] of Object.entries(theme())) style.setProperty(`--${name}`, colour);
  for (let index = 0; index < PLAYER_COLOURS; ++index) {
    style.setProperty(`--player-${index}`, playerColour(index));
  }
  style.colorScheme = theme() === DARK_THEME ? "dark" : "light";
}

function playerColour(index) {
  const { blue, vermilion, sky, ink } = theme();
  return [blue, vermilion, ...SHARED_COLOURS, sky, ink][index % PLAYER_COLOURS];
}

/** A style that gives an element that player's colour, in any theme. */
function playerColourStyle(index) {
  return `--player: var(--player-${index % PLAYER_COLOURS})`;
}
