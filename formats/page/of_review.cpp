#include "formats/page/data.hpp"
#include "formats/review.hpp"
#include "formats/stored/game.hpp"

namespace dicegame::formats {

// It has no scenario or command, which would tell of the other players.
std::string review_page(const match& game, const player_review& review) {
  std::vector<json> mistakes;
  for (std::size_t place = 0; place < std::min(review.mistakes, limits::report_mistakes); ++place) {
    const mistake made = review.mistake_at(place);
    mistakes.push_back(json_object{}
                           .add("text", in_words(review.judged_by, made))
                           .add_if(!review.is_of_record, "per_game", made.per_game)
                           .add("share", made.cost * made.per_game / review.loss.known().value_or(1)));
  }
  std::vector<json> policies;
  std::ranges::transform(review.policies, std::back_inserter(policies), json::verbatim);
  json_object about;
  about.add("heading", review_heading(game, review))
      .add("mistakes", mistakes)
      .add("all_mistakes", review.mistakes)
      .add("policies", policies);
  review.forfeit ? about.add("fault", forfeit_json(game, *review.forfeit, ""))
                 : about.add("verdict", review_verdict(game, review));
  return page_with(json_object{}
                       .add("title", "A review of " + game.players[0].name)
                       .add("facts", facts_json(facts_of(game.rules)))
                       .add("review", about));
}

} // namespace dicegame::formats
