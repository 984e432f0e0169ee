#include "formats/page/data.hpp"
#include "formats/review.hpp"
#include "formats/stored/game.hpp"
#include "formats/transformed.hpp"
#include "formats/turns/steps.hpp"

namespace dicegame::formats {
namespace {

/// As a game of one step.
json position_json(const mistake_scene& seen) {
  turn_steps writer{static_cast<int>(seen.names.size()), seen.first_player};
  const auto players =
      transformed(seen.names, [](const auto& name) { return json_object{}.add("name", name); });
  const json step = writer.after(turns::event{.after = seen.shown});
  return json_object{}.add("players", players).add("steps", std::vector{step});
}

/// A board takes the place of the fields in the text.
json_object mistake_json(aim judged_by, mistake made) {
  json_object row;
  if (made.scene) {
    row.add("game", position_json(made.scene())).add("fields", made.position);
    made.story = (made.is_from_either_seat ? "from either seat, it plays " : "it plays ") +
                 in_quotes(made.move) + "; " + in_quotes(made.best);
  }
  return row.add("text", in_words(judged_by, made));
}

} // namespace

// It has no scenario or command, which would tell of the other players.
std::string review_page(const match& game, const player_review& review) {
  std::vector<json> mistakes;
  for (std::size_t place = 0; place < std::min(review.mistakes, limits::report_mistakes); ++place) {
    const mistake made = review.mistake_at(place);
    mistakes.push_back(mistake_json(review.judged_by, made)
                           .add_if(!review.is_of_record, "per_game", made.per_game)
                           .add("share", made.cost * made.per_game / review.loss.known().value_or(1)));
  }
  json_object about;
  about.add("heading", review_heading(game, review))
      .add("mistakes", mistakes)
      .add("all_mistakes", review.mistakes)
      .add("lacks_points", facts_of(game.rules).scores_points && !review.is_of_record)
      .add("policies", transformed(review.policies, json::verbatim));
  if (review.forfeit)
    about.add("fault", forfeit_json(game, *review.forfeit, ""));
  else
    about.add("verdict", review_verdict(game, review));
  return page_with(json_object{}
                       .add("title", "A review of " + game.players[0].name)
                       .add("facts", facts_json(facts_of(game.rules)))
                       .add("review", about));
}

} // namespace dicegame::formats
