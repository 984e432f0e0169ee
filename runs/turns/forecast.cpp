#include "runs/forecast.hpp"

#include "actors/turns/rules_code.hpp"
#include "actors/turns/solving.hpp"
#include "games/turns/exact/objectives.hpp"

namespace dicegame::runs {

formats::forecast forecast_of(const shared_table& table, std::uint64_t game_number,
                              const std::vector<game_event>& events) {
  const match& game = *table->game;
  const turns::rules& rules = turn_rules_of(*table);
  if (rules.code == nullptr) throw bad_input{"the rules are not at hand; add --plugin FILE"};
  if (rules.code->has_secrets) throw bad_input{"in a game with secrets, each seat has chances of its own"};
  if (game.team_count() > 2 || game.judged_by() != aim::to_win)
    throw bad_input{"it needs one or two players or teams who play to win"};
  if (const auto reason = turns::why_unsolvable(rules, game.players.size())) throw bad_input{*reason};

  const int seat =
      game.seat_of(static_cast<int>(first_player(game.order, game_number, game.players.size())), 0);
  const auto found =
      std::make_shared<formats::forecast>(formats::forecast{"with perfect play from there on"});
  const auto work = [=] {
    turns::advisor advice{solve_perfect_play(table, limits::report_solving_work)};
    for (const game_event& each : events)
      found->steps.push_back(
          {advice.worth_to(seat, advice.value_of(std::get<turns::event>(each).state.data()))});
  };
  try {
    if (table->host.supervise_work(work) == engine::ending::done) return *found;
  } catch (const rules_failure& broken) {
    throw bad_input{broken.fault.cause}; // the replay is worth having without the chances
  }
  throw bad_input{"solving it was stopped"};
}

} // namespace dicegame::runs
