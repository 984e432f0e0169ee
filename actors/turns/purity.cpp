#include "actors/turns/purity.hpp"

#include "base/text.hpp"

namespace dicegame::actors {

detail::turn_questions some_of(const detail::turn_questions& asked, const lane_list& indices) {
  const auto append = [](auto& to, const auto& from, std::size_t first, std::size_t count) {
    to.insert(to.end(), from.begin() + first, from.begin() + first + count);
  };
  detail::turn_questions some{.size = indices.size(),
                              .state_bytes = asked.state_bytes,
                              .move_bytes = asked.move_bytes,
                              .scored_seats = asked.scored_seats};
  for (const std::size_t index : indices) {
    const detail::turn_questions::head& head = asked.heads[index];
    some.heads.emplace_back(head).first_move = some.move_count;
    some.move_count += head.move_count;
    append(some.states, asked.states, index * asked.state_bytes, asked.state_bytes);
    append(some.moves, asked.moves, head.first_move * asked.move_bytes, head.move_count * asked.move_bytes);
    append(some.points, asked.points, index * asked.scored_seats, asked.scored_seats);
  }
  return some;
}

void check_purity(purity_check& purity, const rules_code& code, const detail::turn_questions& asked,
                  const turns::answers& chosen,
                  const std::function<turns::answers(detail::turn_questions)>& ask) {
  const auto ask_again = [&](const lane_list& indices) {
    detail::turn_questions again = some_of(asked, indices);
    for (detail::turn_questions::head& each : again.heads) ++each.game;
    return ask(std::move(again));
  };
  const auto question_at = [&](std::size_t index) { return code.question(asked, index); };
  const auto in_words = [&](std::size_t index, detail::move_index move) {
    return in_quotes(code.names(asked, index)[move]);
  };
  purity.repeat_some<detail::move_index>({chosen, ask_again, question_at, in_words});
}

} // namespace dicegame::actors
