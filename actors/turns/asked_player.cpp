#include "actors/turns/asked_player.hpp"

#include "base/text.hpp"
#include "games/turns/batch.hpp"

namespace dicegame::actors {

asked_player::asked_player(const seat_setup& seat) : seat_(seat) {
  if (seat.plays().is_solved()) solved_.emplace(seat);
}

turns::answers asked_player::ask(const std::shared_ptr<const detail::turn_questions>& asked) {
  const std::lock_guard lock{asking_};
  if (failure_) std::rethrow_exception(failure_);
  try {
    if (solved_) return solved_->answer(*asked);
    turns::answers chosen = ask_actor(asked);
    // A program is asked twice anyway, but always with the same points.
    if (seat_.plays().custom && (!seat_.plays().command || asked->scored_seats > 0))
      check_some(*asked, chosen);
    return chosen;
  } catch (...) {
    failure_ = std::current_exception();
    throw;
  }
}

turns::answers asked_player::ask_actor(const std::shared_ptr<const detail::turn_questions>& asked) {
  if (!actor_) actor_.emplace(seat_);
  actor_->tell(msg::turn_ask{asked});
  turns::answers chosen = actor_->expect<msg::turn_moves>().chosen;
  if (!turns::are_legal(chosen, *asked)) throw forfeit{{seat_.player, "gave an impossible answer"}};
  return chosen;
}

// The second time it has some points, since the solver tells no positions apart by them.
void asked_player::check_some(const detail::turn_questions& asked, const turns::answers& chosen) {
  constexpr int most_points = 400;
  const std::vector<std::uint32_t> picked = picker_.pick(asked.size);
  if (picked.empty()) return;
  const auto again = std::make_shared<detail::turn_questions>();
  code_.run([&] {
    for (const std::uint32_t index : picked)
      code_.rules().add_question(*again, code_.rules().state(asked, index), asked.heads[index].seat);
  });
  for (int& points : again->points) points = static_cast<int>(made_up_points_.below(most_points));

  const turns::answers second = ask_actor(again);
  for (std::size_t i = 0; i < picked.size(); ++i) {
    if (second[i] == chosen[picked[i]]) continue;
    if (!again->points.empty())
      throw bad_input{"the moves of " + in_quotes(seat_.game().players[seat_.player].name) +
                      " depend on more than the state, such as the points so far"};
    const std::vector<std::string> names = code_.names(*again, i);
    const foul why = changed_answer(in_quotes(names[chosen[picked[i]]]), in_quotes(names[second[i]]),
                                    code_.line(*again, i, names));
    throw forfeit{{seat_.player, why.what(), why.question}};
  }
}

} // namespace dicegame::actors
