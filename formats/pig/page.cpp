#include "formats/pig/formats.hpp"

#include "formats/page/page.hpp"

#include <dicegame/error.hpp>

namespace dicegame::formats {
namespace {

/// The game as a spectator sees it between moves.
struct board {
  board(const pig::rules& game, const recorded_game& recorded) : scores(recorded.game.players.size()) {
    mover = first_player(recorded.game.order, recorded.number, scores.size());
    for (std::size_t seat = 0; seat < scores.size(); ++seat)
      scores[(mover + seat) % scores.size()] = game.starting_score(seat);
  }

  void play(const pig::moved& move, const pig::rules& game) {
    const pig::outcome& rolled = game.outcomes[move.outcome];
    if (!move.held && rolled.kind == pig::effect::score) {
      turn_total += rolled.points;
      return;
    }
    if (move.held) scores[mover] += turn_total;
    if (!move.held && rolled.kind == pig::effect::wipe) scores[mover] = 0;
    turn_total = 0;
    mover = (mover + 1) % scores.size();
  }

  std::vector<int> scores; // of each player
  std::size_t mover = 0;
  int turn_total = 0;
};

std::optional<pig::evaluation> perfect_play_if_quick(const pig::rules& game, std::size_t seats) {
  if (seats != 2 || game.final_round || why_too_large(game.outcomes, game.goal, 2) ||
      estimate_cost(game.outcomes, game.goal, 2).seconds > limits::report_solving_seconds)
    return std::nullopt;
  try {
    const auto best = std::make_shared<const pig::policy>(optimal_policy(game.outcomes, game.goal));
    return pig::evaluation{game.outcomes, {best, best}};
  } catch (const bad_input&) {
    return std::nullopt; // the replay is worth having without the chances
  }
}

/// With the better move, unless the mover has chosen to roll.
double first_players_chance(const pig::evaluation& perfect, const board& now, int goal, bool rolls = false) {
  const int own = now.scores[now.mover];
  const int other = now.scores[1 - now.mover];
  double movers_chance = other >= goal ? 0 : 1;
  if (other < goal && own + now.turn_total < goal) {
    const auto [roll, hold] = perfect.choices(0, own, other)[now.turn_total];
    movers_chance = rolls || now.turn_total == 0 ? roll : std::max(roll, hold);
  }
  return now.mover == 0 ? movers_chance : 1 - movers_chance;
}

/// Nothing if it leaves that hold to chance.
std::optional<int> lowest_hold(const pig::policy& moves, int own, int other) {
  for (const pig::policy::segment& each : moves.row(own, other))
    if (each.hold_chance > 0)
      return each.hold_chance < 1 ? std::nullopt : std::optional{each.from_turn_total};
  return moves.goal() - own;
}

} // namespace

std::vector<json_object> page_steps(json_object& page, const pig::rules& game, const recorded_game& recorded,
                                    const std::vector<game_event>& events) {
  board now{game, recorded};
  const auto perfect = perfect_play_if_quick(game, now.scores.size());
  if (perfect) page.add("win_chance_basis", "if both play perfectly from there on");
  if (!perfect)
    page.add("no_win_chance", "it needs two seats, no final round, and a game that is quick to solve");
  std::vector<json_object> steps;
  const auto add_step = [&](bool has_chance) -> json_object& {
    json_object& step = steps.emplace_back().add("scores", now.scores).add("turn_total", now.turn_total);
    return perfect && has_chance ? step.add("win_chance", first_players_chance(*perfect, now, game.goal))
                                 : step;
  };
  add_step(true).add("text", headline(game));
  for (const game_event& each : events) {
    const auto* move = std::get_if<pig::moved>(&std::get<pig::event>(each));
    const board before = now;
    if (move != nullptr) now.play(*move, game);
    json_object& step = add_step(move != nullptr || std::ranges::max(now.scores) >= game.goal);
    if (move != nullptr) step.add("player", move->player).add("is_choice", true);
    if (move != nullptr && !move->held && perfect)
      step.add("chance_before_dice", first_players_chance(*perfect, before, game.goal, true));
  }
  return steps;
}

void add_ending(json_object& page, const pig::event& last, const narrator& voice) {
  page.add("winner", std::get<pig::ended>(last).winner).add("verdict", trimmed(narrate(last, voice)));
}

json policy_json(const std::string& name, const std::string& heading, const pig::policy& moves) {
  const int goal = moves.goal();
  std::vector hold_at(goal, std::vector<int>(goal));
  for (int own = 0; own < goal; ++own)
    for (int other = 0; other < goal; ++other) {
      const std::optional<int> turn_total = lowest_hold(moves, own, other);
      if (!turn_total) return policy_left_out(name + " holds by chance, and so has no one turn total to map");
      hold_at[own][other] = *turn_total;
    }
  return json_object{}.add("name", name).add("goal", goal).add("heading", heading).add("hold_at", hold_at);
}

} // namespace dicegame::formats
