// The race and Pig, in which each player has a lane.

const MAX_BOARD_LANES = 12;

/** In a crowd: the viewer, the winner once there is one, those who are ahead, and the first of the others. */
function playersWithLanes({ players, you }, { winners = [] }, ahead = []) {
  const chosen = new Set([you, ...winners].filter((player) => players[player]));
  for (const player of [...ahead, ...players.keys()]) if (chosen.size < MAX_BOARD_LANES) chosen.add(player);
  return [...chosen].sort((a, b) => a - b);
}

function pigLanes(game, step) {
  const { goal } = game.rules;
  return playersWithLanes(game, step).map((player) => {
    const score = step.scores?.[player] ?? 0;
    const atRisk = player === step.next ? step.turn_total : 0;
    return { player, score, atRisk, share: score / goal, shareAtRisk: atRisk / goal };
  });
}

function raceLanes(game, step, position) {
  const steps = game.steps.slice(0, position + 1);
  const hits = steps.filter(({ face }) => isKnown(face) && face === step.target);
  const ahead = hits.sort((a, b) => a.throws - b.throws).map(({ player }) => player);
  const newest = new Map(playersWithLanes(game, step, ahead).map((player) => [player, { throws: 0 }]));
  for (const each of steps) {
    if (newest.has(each.player)) newest.set(each.player, each);
  }
  const longest = Math.max(2 * (game.rules.sides ?? 6), ...[...newest.values()].map(({ throws }) => throws));
  return [...newest].map(([player, { face = "?", throws }]) => {
    const [hasHit, hasJustThrown] = [face === step.target, player === step.player];
    return { player, score: throws, share: throws / longest, face, hasHit, hasJustThrown };
  });
}

/** Null in a turn game, which has a board in place of lanes. */
function playersLanes(game, position) {
  const lanes = new Map([["pig", pigLanes], ["race", raceLanes]]).get(game.kind);
  return lanes?.(game, stepDrawnAt(game, position), position) ?? null;
}

function laneView(game, lane, step) {
  const { player, score, atRisk, share, shareAtRisk = 0, face, hasHit, hasJustThrown } = lane;
  const bar = (name, part) => html("span", { class: name, style: `width: ${Math.min(100 * part, 100)}%` });
  const look = sentences("lane", hasJustThrown && "changed", player === game.you && "own");
  return html("div", { class: look, role: "listitem", style: playerColourStyle(player) },
    nameView(game, player, step),
    html("span", { class: "track" }, bar("banked", share), bar("at-risk", shareAtRisk)),
    html("span", { class: "score" }, count(score)),
    isKnown(face) && dieView(face, hasHit),
    isKnown(atRisk) && html("span", { class: "stake" }, atRisk > 0 && `+${count(atRisk)}`));
}

function lanesView(game, lanes, step) {
  const { kind, rules, players } = game;
  return [
    html("div", { class: sentences("lanes-of-players", lanes.length > 4 && "crowded"), role: "list" },
      lanes.map((lane) => laneView(game, lane, step))),
    note(kind === "pig" ? `The goal is ${count(rules.goal)}.` : "The fewest throws win.",
      lanes.length < players.length && `These are ${lanes.length} of ${count(players.length)} players.`),
  ];
}
