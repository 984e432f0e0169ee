#pragma once

#include "base/foul.hpp"
#include "base/limits.hpp"
#include "games/column.hpp"

#include <algorithm>
#include <functional>
#include <vector>

namespace dicegame::actors {

/// Catches a player that is declared pure and is not, by asking it about some of its positions twice.
class purity_check {
public:
  /// Some questions that the player has just answered.
  template <class Answer>
  struct answered {
    const std::vector<Answer>& answers;
    /// Puts those of them again. It should change their games' numbers, which a pure player must not go by.
    std::function<std::vector<Answer>(const lane_list& indices)> ask_again;
    std::function<posed_question(std::size_t index)> question_at;
    std::function<std::string(std::size_t index, Answer given)> in_words;
  };

  /// Throws foul, with both answers, if one changes.
  template <class Answer>
  void repeat_some(const answered<Answer>& batch) {
    const lane_list picked = pick(batch.answers.size());
    if (picked.empty()) return;
    const std::vector<Answer> second = batch.ask_again(picked);
    for (std::size_t i = 0; i < picked.size(); ++i) {
      const std::size_t index = picked[i];
      if (second[i] == batch.answers[index]) continue;
      throw foul{"is declared pure, but changed its answer to the same position from " +
                     batch.in_words(index, batch.answers[index]) + " to " + batch.in_words(index, second[i]) +
                     "; make it depend on the position alone, or do not declare it pure",
                 batch.question_at(index)};
    }
  }

private:
  /// Among the next `count` answers. They come backwards, to catch a player that goes by a count of its
  /// questions.
  lane_list pick(std::size_t count) {
    constexpr std::uint64_t first_few = 1'000; // are checked more closely, since a short match has no more
    constexpr std::uint64_t close_interval = 3;
    lane_list picked;
    for (std::uint32_t index = 0; index < count; ++index, ++seen_)
      if (seen_ % (seen_ < first_few ? close_interval : limits::purity_check_interval) == 0)
        picked.push_back(index);
    std::ranges::reverse(picked);
    return picked;
  }

  std::uint64_t seen_ = 0;
};

} // namespace dicegame::actors
