#include "actors/pig/policy_output.hpp"

#include "actors/pig/policies.hpp"

#include <dicegame/error.hpp>

#include <set>

namespace dicegame::actors {
namespace {

using solved_list = std::vector<formats::solved_player>;

std::shared_ptr<const table_setup> table_for(engine& host, match game) {
  return std::make_shared<const table_setup>(
      table_setup{host, std::make_shared<const match>(std::move(game)), 1, [](const fault&) {}});
}

void add_solved_players(const std::shared_ptr<const table_setup>& table, std::set<std::string>& seen,
                        solved_list& found) {
  const match& game = *table->game;
  const auto& rules = std::get<pig::rules>(game.rules);
  if (rules.goal > limits::report_policy_goal) return;
  for (const int number : {0, 1}) {
    const seat_setup seat = seat_at(table, number);
    if (!is_solved(seat.plays()) || found.size() == limits::report_policies ||
        !seen.insert(pure_identity(seat)).second)
      continue;
    const bool responds = seat.plays().is(detail::form::best_response);
    found.push_back({game.players[number].name, responds ? game.players[1 - number].name : "a perfect player",
                     policy_of(seat)});
  }
}

} // namespace

void write_policy(run& current, int player, const formats::sink& out) {
  const auto table = table_for(*current.host, current.outcome.played.match_at(current.first_match()));
  current.attempt([&] {
    return current.host->supervise_work([table, player, out] {
      formats::write_policy_csv(evaluate(table), *policy_of(seat_at(table, player)), player,
                                static_cast<int>(table->game->players.size()), out);
    });
  });
}

solved_list solved_players(run& current) {
  if (!current.is_going_on()) return {};
  const auto found = std::make_shared<solved_list>();
  current.ending =
      current.host->supervise_work([&host = *current.host, played = current.outcome.played,
                                    id = current.first_match(), end = current.end_match(), found]() mutable {
        std::set<std::string> seen;
        for (; id < end && found->size() < limits::report_policies; ++id) {
          match game = played.match_at(id);
          try {
            if (game.has(is_solved)) add_solved_players(table_for(host, std::move(game)), seen, *found);
          } catch (const forfeit&) { // the result tells of it
          }
        }
      });
  return current.is_going_on() ? *found : solved_list{};
}

} // namespace dicegame::actors
