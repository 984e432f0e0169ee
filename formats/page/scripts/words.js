// Turns values into text. The locale is fixed, so that a report reads the same wherever it is opened.

const MISSING = "–";
const GROUPED_DIGITS = new Intl.NumberFormat("en-US", { maximumFractionDigits: 4 });
const MAX_LISTED_NAMES = 6;

function isKnown(value) {
  return value !== null && value !== undefined;
}

function count(number) {
  if (!isKnown(number)) return MISSING;
  if (number > Number.MAX_SAFE_INTEGER) return number.toExponential(8);
  return isSmall(number, 0.01) ? number.toPrecision(3) : GROUPED_DIGITS.format(number);
}

/** Whether a number needs more decimals than usual. Below 1e-9 it is a zero with a rounding error. */
function isSmall(number, usual) {
  return Math.abs(number) < usual && Math.abs(number) >= 1e-9;
}

function plural(number, one, many = `${one}s`) {
  return `${count(number)} ${number === 1 ? one : many}`;
}

/** A rate too small for `decimals`, as in a race of 100,000, keeps three significant digits instead. */
function percent(rate, decimals = 2) {
  if (!isKnown(rate)) return MISSING;
  const isTiny = rate > 0 && rate * 100 < 10 ** (2 - decimals) && decimals >= 2;
  return `${isTiny ? (rate * 100).toPrecision(3) : (rate * 100).toFixed(decimals)}%`;
}

function precisePercent(rate) {
  return percent(rate, 4);
}

/** For ticks: as many digits as the value has, without floating point's noise. */
function shortPercent(rate) {
  return `${Number((rate * 100).toPrecision(10))}%`;
}

function valueText(value) {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function settingsText(settings) {
  return Object.entries(settings ?? {}).map(([key, value]) => `${key} = ${valueText(value)}`).join(", ");
}

/** For headings and axes: "game.head_start" is "head start", and "player.Ada.pace" is "Ada's pace". */
function parameterTitle(path) {
  const [, owner, key] = path.match(/^(?:player|game\.outcome)\.(.+)\.([^.]+)$/s) ?? [];
  const words = (key ?? path.replace(/^game\./, "")).replaceAll("_", " ");
  if (!owner) return words;
  if (path.startsWith("game.")) return `${words} of ${owner}`;
  return `${owner === "*" ? "everyone" : owner}'s ${words}`;
}

function capitalised(text) {
  return text.replace(/^./u, (letter) => letter.toUpperCase());
}

function lettersOf(text) {
  return [...new Intl.Segmenter("en").segment(text)].map(({ segment }) => segment);
}

/** Keeps so many letters from the two ends, since names in a crowd differ at their ends. */
function cutInMiddle(letters, kept) {
  const [start, end] = [letters.slice(0, Math.ceil(kept / 2)), letters.slice(letters.length - (kept >> 1))];
  return [...start, "…", ...end].join("");
}

function nameList(names) {
  const listed = names.slice(0, MAX_LISTED_NAMES);
  if (names.length > listed.length) listed.push(plural(names.length - listed.length, "other"));
  return new Intl.ListFormat("en-GB").format(listed);
}

/** Joins the parts that apply. */
function sentences(...parts) {
  return parts.flat(Infinity).filter(Boolean).join(" ");
}
