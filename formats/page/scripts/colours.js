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

// Lightness rises all along the first ramp, so it also survives a printer without colour.
const SEQUENTIAL_RAMP = [[38, 20, 84], [45, 82, 146], [32, 144, 146], [116, 200, 104], [250, 234, 92]];
const DIVERGING_RAMP = [[150, 58, 0], [238, 156, 74], [250, 250, 248], [104, 168, 214], [8, 66, 130]];
const RAMP_STEPS = 128;

function theme() {
  return DARK_MEDIA.matches && !isPrinting ? DARK_THEME : LIGHT_THEME;
}

/** The style sheet and the charts take their colours from here. */
function applyTheme() {
  const { style } = document.documentElement;
  for (const [name, colour] of Object.entries(theme())) style.setProperty(`--${name}`, colour);
  style.colorScheme = theme() === DARK_THEME ? "dark" : "light";
  Object.assign(Chart.defaults, { color: theme().ink, borderColor: theme().rule });
}

function playerColour(index) {
  const { blue, vermilion, sky, ink } = theme();
  const palette = [blue, vermilion, ...SHARED_COLOURS, sky, ink];
  return palette[index % palette.length];
}

/** Maps low..high onto a ramp: `fill` is a value's colour, and `ink` can be read on it. */
function colourScale(ramp, low, high) {
  const channels = (value) => {
    const share = high > low ? clamp((value - low) / (high - low), 0, 1) : 0.5;
    const position = (Math.round(share * RAMP_STEPS) / RAMP_STEPS) * (ramp.length - 1);
    const stop = Math.min(Math.floor(position), ramp.length - 2);
    return ramp[stop].map((from, i) => Math.round(from + (ramp[stop + 1][i] - from) * (position - stop)));
  };
  const isDark = ([red, green, blue]) => 0.3 * red + 0.59 * green + 0.11 * blue < 135;
  return {
    low,
    high,
    fill: (value) => `rgb(${channels(value)})`,
    ink: (value) => (isDark(channels(value)) ? "white" : "black"),
  };
}
