// What each writer makes of a result, as one string.
#pragma once

#include "formats/results.hpp"
#include "tests/games/made_up_results.hpp"

namespace dicegame::formats {

inline std::string written(void (*write)(const result&, const sink&), const result& played) {
  std::string text;
  write(played, [&](std::string_view piece) { text += piece; });
  return text;
}

inline std::string text_of(const result& played, const terminal& shown_on = {.columns = 80}) {
  std::string text;
  write_text(played, shown_on, [&](std::string_view piece) { text += piece; });
  return text;
}

inline match duel(std::string first_name = "Ada") {
  return match_of(classic_pig(), {holding_at(std::move(first_name)), holding_at("Grace", 25)}, 1'000'000);
}

inline result study(std::string first_name = "Ada") {
  return result_of({duel(std::move(first_name))}, {won({520'100, 479'900})});
}

inline result odds() {
  result solved = result_of(
      {duel()}, {{.exact = exact_figures{{0.52, 0.48}, {0.52, 0.48}, {{measure::length(), 19.5}}}}});
  solved.simulated = false;
  return solved;
}

/// A match of `game` for each outcome, with `path` at 20, 21 and so on.
inline result sweep_of(const match& game, const std::string& path,
                       const std::vector<match_result>& outcomes) {
  std::vector matches(outcomes.size(), game);
  for (int point = 0; point < std::ssize(matches); ++point) matches[point].parameters.set(path, 20 + point);
  return result_of(matches, outcomes);
}

} // namespace dicegame::formats
