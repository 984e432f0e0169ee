// One player's mistakes against perfect play.

function mistakesView({ mistakes, all_mistakes: all }) {
  const isOfOneGame = !isKnown(mistakes[0].per_game);
  return [
    html("h3", {}, "The mistakes that cost most"),
    note(!isOfOneGame && "A mistake counts by what it costs and by how often it arises.",
      all > mistakes.length && `These are ${count(mistakes.length)} of ${count(all)}.`),
    table("mistakes", mistakes, [
      textColumn("Mistake", ({ text }) => capitalised(text)),
      !isOfOneGame && numberColumn("Times in 1,000 games",
        (mistake) => count(Number((1000 * mistake.per_game).toPrecision(3)))),
      numberColumn("Share of the loss", ({ share }) => percent(share)),
    ]),
  ];
}

function policiesView(all) {
  const policies = all.filter((each) => !each.left_out);
  const scale = thresholdScale(policies);
  const maps = html("div", { class: "side-by-side" });
  const choice = rowChoice(policies, maps);
  refill(maps, policies.map((each) =>
    landscapeFigure(each, `Where ${each.name} holds`, scale, choice, [420, 400])));
  return [all.map((each) => each.left_out && note(each.left_out)), maps, choice.view];
}

function reviewSection(review) {
  return section("review", review.heading,
    lead(review.verdict ?? "It forfeited, so its moves could not be reviewed."),
    review.fault && facts(causeFacts(review.fault)),
    review.policies.length > 0 && policiesView(review.policies),
    review.mistakes.length > 0 && mistakesView(review));
}
