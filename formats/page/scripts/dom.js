// Builds elements. Strings become text nodes and are never parsed, so no name can turn into markup.

/** Children may be nested in arrays; false, null, undefined and "" stand for a part that is left out. */
function appendAll(parent, children) {
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) parent.append(child);
  }
  return parent;
}

function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return appendAll(element, children);
}

function html(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function drawing(width, height, description, ...children) {
  const viewBox = `0 0 ${width} ${height}`;
  return svg("svg", { width, height, viewBox, role: "img", "aria-label": description }, children);
}

/** Chart.js holds on to a chart until it is destroyed, so the old content's charts go first. */
function refill(parent, ...children) {
  for (const canvas of parent.querySelectorAll("canvas")) Chart.getChart(canvas)?.destroy();
  parent.replaceChildren();
  appendAll(parent, children);
}

function section(id, heading, ...children) {
  return html("section", { id }, html("h2", {}, heading), children);
}

function figure(name, heading, caption, ...children) {
  const words = html("figcaption", {}, sentences(caption));
  return html("figure", { "data-figure": name }, html("h3", {}, heading), words, children);
}

function lead(...parts) {
  return html("p", { class: "lead" }, sentences(parts));
}

function note(...parts) {
  return html("p", { class: "note" }, sentences(parts));
}

/** Takes [term, description] pairs, and skips those without a description. */
function facts(pairs) {
  const known = pairs.filter(([, description]) => description);
  return html("dl", {}, known.map(([term, text]) => [html("dt", {}, term), html("dd", {}, text)]));
}

/** Builds its content when first opened, so that big tables cost nothing until they are wanted. */
function folded(summary, build) {
  const details = html("details", {}, html("summary", {}, summary));
  details.addEventListener("toggle", () => details.append(build()), { once: true });
  return details;
}
