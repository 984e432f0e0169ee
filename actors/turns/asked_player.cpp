#include "actors/turns/asked_player.hpp"

#include "actors/turns/sample_games.hpp"
#include "base/text.hpp"

#include <set>

namespace dicegame::actors {

asked_player::asked_player(const seat_setup& seat) : seat_(seat) {
  if (seat.plays().prepares()) solved_.emplace(seat);
}

turns::answers asked_player::ask(const std::shared_ptr<const detail::turn_questions>& asked) {
  const std::lock_guard lock{asking_};
  if (failure_) std::rethrow_exception(failure_);
  try {
    if (solved_) return solved_->answer(*asked);
    if (seat_.plays().custom && asked->scored_seats > 0 && totals_.empty()) probe_with_games();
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
  if (!turns::are_legal(chosen, *asked)) throw forfeit{seat_.player, "gave an impossible answer"};
  return chosen;
}

// The solver tells no positions apart by their points, and asks about each with none. So the player must make
// the same moves without points as it does in real games.
void asked_player::probe_with_games() {
  constexpr std::size_t lanes = 16; // few, so that long games get to their ends
  sample_games games{seat_.table, limits::probed_games, lanes};
  std::set<int> totals{0};
  for (std::size_t questions = 0; questions < limits::probed_questions && games.advance();) {
    const std::shared_ptr<const detail::turn_questions> asked = games.questions(seat_.player);
    questions += std::max<std::size_t>(asked->size, 1); // a game may go on for ever without a choice
    if (asked->size == 0) continue;
    totals.insert(asked->points.data(), asked->points.data() + asked->size * asked->scored_seats);
    const auto without_points = std::make_shared<detail::turn_questions>(*asked);
    std::ranges::fill(without_points->points, 0);
    games.chosen[seat_.player] = ask_actor(asked);
    if (ask_actor(without_points) != games.chosen[seat_.player]) refuse_for_looking_at_points();
  }
  totals_.assign(totals.begin(), totals.end());
}

void asked_player::refuse_for_looking_at_points() const {
  throw bad_input{"the moves of " + in_quotes(seat_.game().players[seat_.player].name) +
                  " depend on more than the state, such as the points so far"};
}

// The second time it has one of the totals that it had in play, which tries the positions that those games
// missed.
void asked_player::check_some(const detail::turn_questions& asked, const turns::answers& chosen) {
  try {
    check_purity(purity_, code_, asked, chosen, [this](detail::turn_questions again) {
      for (int& points : again.points) points = totals_[draws_.below(totals_.size())];
      return ask_actor(std::make_shared<const detail::turn_questions>(std::move(again)));
    });
  } catch (const foul& changed) {
    if (asked.scored_seats > 0) refuse_for_looking_at_points();
    throw forfeit{seat_.player, changed};
  }
}

} // namespace dicegame::actors
