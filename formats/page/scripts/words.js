// Turns values into text. The locale is fixed, so that a report reads the same wherever it is opened.

const MISSING = "–";
const GROUPED_DIGITS = new Intl.NumberFormat("en-US", { maximumFractionDigits: 4 });
const MAX_LISTED_NAMES = 6;
const MAX_LISTED_OUTCOMES = 12;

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

/** `text(figure)`, or both bounds if they differ in their last digits. */
function exactText(figure, text, least = -Infinity, most = Infinity) {
  if (!isKnown(figure)) return MISSING;
  const low = text(Math.max(figure - EXACT_ERROR, least));
  const high = text(Math.min(figure + EXACT_ERROR, most));
  return low === high || EXACT_ERROR < 1e-8 ? text(figure) : `${low} to ${high}`;
}

/** For ticks: as many digits as the value has, without floating point's noise. */
function shortPercent(rate) {
  return `${Number((rate * 100).toPrecision(10))}%`;
}

/** What a player, a ranking's row or a seat is judged by: the simulated rate, or else the exact one. */
function rateOf(row) {
  return row?.win_rate ?? row?.exact ?? null;
}

function rateText(row) {
  const exact = exactText(row.exact, percent, 0, 1);
  if (!isKnown(row.win_rate)) return isKnown(row.exact) ? `${exact} (exact)` : "no result";
  const remarks = [
    row.interval && `95% interval ${percent(row.interval[0])} to ${percent(row.interval[1])}`,
    isKnown(row.exact) && `exact ${exact}`,
  ].filter(Boolean);
  return percent(row.win_rate) + (remarks.length > 0 ? ` (${remarks.join("; ")})` : "");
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

function outcomeRuleText({ label, weight, points, effect }) {
  return `${label}, weight ${count(weight)}: ${effect ?? plural(points, "point")}`;
}

/** A house rule's outcomes get a line each. */
function rulesText({ outcome: outcomes = [], ...rules }) {
  delete rules.kind;
  if (rules.from?.steps) rules.from = `step ${count(rules.from.steps.length)}`;
  const listed = outcomes.slice(0, MAX_LISTED_OUTCOMES).map(outcomeRuleText);
  if (outcomes.length > listed.length) listed.push(`and ${count(outcomes.length - listed.length)} more`);
  const heading = [GAME.title, settingsText(rules)].filter(Boolean).join(": ");
  return [heading, ...listed].join("\n");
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
