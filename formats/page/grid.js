// Arranges a sweep's result as a grid. A `place` is a list with the index of one value of each parameter.

function sweptParameter(path, matches) {
  const values = distinct(matches.map(({ parameters }) => JSON.stringify(parameters[path])))
    .map((text) => JSON.parse(text));
  const isNumeric = values.every((value) => typeof value === "number");
  if (isNumeric) values.sort((a, b) => a - b);
  const positions = new Map(values.map((value, index) => [JSON.stringify(value), index]));
  const indexOf = (value) => positions.get(JSON.stringify(value));
  return { path, title: parameterTitle(path), values, labels: values.map(valueText), isNumeric, indexOf };
}

/** A point's `players` are its match's, or in a tournament the rows of its ranking. */
function sweepGrid(result) {
  const { matches, ranking } = result;
  const parameters = Object.keys(matches[0].parameters).map((path) => sweptParameter(path, matches));
  const placeOf = (item) => parameters.map(({ path, indexOf }) => indexOf(item.parameters[path]));
  const keyOf = (item) => String(placeOf(item));
  const rankings = groupBy(ranking ?? [], keyOf);
  const points = new Map([...groupBy(matches, keyOf)].map(([key, group]) => [key, {
    place: placeOf(group[0]),
    settings: group[0].parameters,
    matches: group,
    players: ranking ? rankings.get(key) ?? [] : group[0].players,
  }]));
  return {
    parameters,
    points: [...points.values()],
    at: (place) => points.get(String(place)),
    isTournament: Boolean(ranking),
    rule: result.ranking_note,
    measure: measureFor(result),
  };
}

function bestPoint({ points, measure }, name) {
  const merit = (point) => measure.merit(measure.entryAt(point, name)) ?? -Infinity;
  const best = points.reduce((leader, point) => (merit(point) > merit(leader) ? point : leader));
  return merit(best) > -Infinity ? best : null;
}

function movedAlong(place, parameterIndex, valueIndex) {
  return place.map((index, i) => (i === parameterIndex ? valueIndex : index));
}

/** The index of the first player whose option is swept, or else 0. */
function sweptPlayer(names, parameters) {
  const isNamed = (name) => parameters.some(({ path }) => path.startsWith(`player.${name}.`));
  // An entry with `count` makes "Bot 1" onward, and its path says just "Bot".
  return Math.max(0, names.findIndex((name) => isNamed(name) || isNamed(name.replace(/ \d+$/, ""))));
}
