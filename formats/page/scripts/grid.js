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
  const points = new Map([...groupBy(matches, keyOf)].map(([key, group]) => [key, {
    place: placeOf(group[0]),
    settings: group[0].parameters,
    matches: group,
    players: ranking ? CONCLUSIONS.tournaments[group[0].id].ranking : group[0].players,
  }]));
  return {
    parameters,
    points: [...points.values()],
    at: (place) => points.get(String(place)),
    isTournament: Boolean(ranking),
  };
}

// A subject is what a sweep's charts draw: {label, owner, name, metric, entryAt(point)}. The best point is
// that of the player with this `name`.

function playerSubject(name, { points, isTournament }) {
  const hasAim = (match) => aimIn(match) === CONCLUSIONS.judged_by;
  const judged = points.map(({ matches }) => matches[0]).find(hasAim);
  const metric = judged ? metricFor(judged, isTournament) : winRateMetric(isTournament);
  const entryAt = (point) => {
    const player = point?.players.find((each) => each.name === name);
    const isComparable = player && hasAim(point.matches[0]);
    return isComparable ? metric.entryOf(player, isTournament ? undefined : point.matches[0]) : {};
  };
  return { label: name, owner: name, name, metric, entryAt };
}

/** For a metric that reads a point's match, and not one of its players. */
function matchSubject(label, metric, owner) {
  const entryAt = (point) => (point ? metric.entryOf({}, point.matches[0]) : {});
  return { label, owner, name: owner ?? CONCLUSIONS.focus, metric, entryAt };
}

/** One for each note of the table, and for each of each player. */
function noteSubjects(matches) {
  const labelOf = ({ name, owner }) => (isKnown(owner) ? `${owner}'s ${name}` : capitalised(name));
  return [...groupBy(matches.flatMap(notesOf), labelOf)]
    .map(([label, [{ name, owner }]]) => matchSubject(label, noteMetric(name, owner), owner));
}

function movedAlong(place, parameterIndex, valueIndex) {
  return place.map((index, i) => (i === parameterIndex ? valueIndex : index));
}
