#include "runs/review.hpp"

#include "actors/range_owner.hpp"
#include "actors/table.hpp"
#include "actors/turns/solving.hpp"
#include "base/long_task.hpp"
#include "games/turns/learned/learning.hpp"
#include "runs/critic.hpp"
#include "runs/each_game.hpp"

#include <fmt/format.h>

#include <numeric>

namespace dicegame::runs {
namespace {

/// A player alone stays alone, and teams keep their seats. Any other player is reviewed against one opponent.
/// An estimate also takes a larger table as it is.
std::size_t seats_for_review(const match& first, bool is_estimated) {
  if (is_estimated && first.players.size() > 2) return first.players.size();
  const auto* const rules = std::get_if<turns::rules>(&first.rules);
  if (rules != nullptr && (first.players.size() == 1 || rules->code->has_teams || rules->from))
    return first.players.size();
  return std::max<std::size_t>(facts_of(first.rules).fewest_seats, 2);
}

player_settings opponent_for_review(const std::optional<learning_options>& estimate) {
  const detail::strategy code{.kind = estimate ? detail::form::learned : detail::form::optimal};
  player_settings plays{.strategy = estimate ? "learned" : "optimal",
                        .code = std::make_shared<const detail::strategy>(code),
                        .pure = true};
  if (estimate) plays.options = value::table{{"effort", estimate->effort}, {"seed", estimate->seed}};
  return plays;
}

/// With `optimal` in every other seat, or `learned` for an estimate.
match match_for_review(const player& reviewed, const active_run& current, std::uint64_t games) {
  match game{.rules = current.first->rules,
             .order = seating::rotate,
             .seed = current.so_far.played.seed,
             .players = {reviewed}};
  const auto opponent =
      std::make_shared<const player_settings>(opponent_for_review(current.options.estimate));
  const std::size_t seats = seats_for_review(*current.first, current.options.estimate.has_value());
  game.players.resize(seats, {opponent->strategy, opponent});
  game.games = (games + seats - 1) / seats * seats;
  return game;
}

void sample_games(actors::table_setup table, critic& judge, player_review& review) {
  const match& game = *table.game;
  const long_task sampling{"sampling games", 0};
  judge.loss_in_game.resize(game.games);
  table.listener = &judge;
  table.lanes = actors::lanes_for(game, std::nullopt);
  actors::blocking_owner referee{share(table)};
  review.unfinished = referee.play({0, game.games}).unfinished;
  referee.close();
  review.games = game.games;

  const auto games = static_cast<double>(game.games);
  const double mean = std::accumulate(judge.loss_in_game.begin(), judge.loss_in_game.end(), 0.0) / games;
  double spread = 0;
  for (const double each : judge.loss_in_game) spread += (each - mean) * (each - mean);
  const double reach = t_95(game.games) * standard_error(spread, game.games);
  review.loss = {mean, {{std::max(mean - reach, 0.0), mean + reach}}};
}

/// Empty once all its mistakes are found.
std::string why_not_exact(const player_settings& plays, critic& judge) {
  if (!plays.pure) return "its moves may depend on more than the position";
  const mistake_list none = judge.found;
  try {
    judge.find_all();
    return "";
  } catch (const bad_input& reason) {
    judge.found = none;
    return reason.what();
  }
}

std::shared_ptr<critic> critic_at(const shared_table& table) try {
  return std::visit([&](const auto& rules) { return make_critic(rules, table); }, table->game->rules);
} catch (const bad_input& reason) {
  throw bad_input{
      fmt::format("there is no review without perfect play: {}; {}", reason.what(),
                  turns::remedy_without_solving(table->game->rules,
                                                "use `dicegame run`, which compares players in any game"))};
}

player_review review_of_record(critic& judge, const formats::recorded_game& recorded,
                               std::span<const game_event> events, int player) {
  std::vector<mistake> all = judge.mistakes_in(recorded, events, player);
  std::ranges::stable_sort(all, std::greater{}, &mistake::cost);
  double loss = 0;
  for (const mistake& each : all) loss += each.cost;
  return {.judged_by = judge.found_needless_losses() ? aim::to_win : recorded.game.judged_by(),
          .loss = {.exact = loss},
          .is_of_record = true,
          .mistakes = all.size(),
          .mistake_at = [all](std::size_t place) { return all[place]; }};
}

/// With secrets, a player can lose nothing to `optimal` and much to an opponent who has studied it.
player_review review_of_bluffing(const shared_table& table) try {
  const match& game = *table->game;
  const turns::rules& rules = std::get<turns::rules>(game.rules);
  if (const auto reason = why_no_hints(rules, game)) throw bad_input{*reason};
  if (game.players.size() != 2 || rules.from) throw bad_input{"that needs whole games at two seats"};
  if (!game.players[0].plays->has_known_moves()) throw unknown_moves_of(game.players[0]);
  const turns::bounds found = exploitability_of(seat_at(table, 0));
  return {.judged_by = game.judged_by(),
          .loss = {.exact = turns::middle(found), .exact_error = turns::upper(found) - turns::middle(found)},
          .is_of_exploitability = true};
} catch (const bad_input& reason) {
  throw bad_input{
      fmt::format("with secrets, a review gives a player's exploitability, and there is none here: {}; "
                  "`dicegame run` compares players in any game",
                  reason.what())};
}

player_review review_at(const shared_table& table) {
  if (facts_of(table->game->rules).has_secrets) return review_of_bluffing(table);
  const std::shared_ptr<critic> judge = critic_at(table);
  player_review review{.is_estimated = table->estimate.has_value()};
  review.why_sampled =
      review.is_estimated ? "the game is not solved" : why_not_exact(*table->game->players[0].plays, *judge);
  if (review.why_sampled.empty()) {
    review.loss.exact = 0;
    for (const auto [cost, per_game] : judge->found.entries) *review.loss.exact += cost * per_game;
  } else {
    sample_games(*table, *judge, review);
  }
  review.judged_by = judge->found_needless_losses() ? aim::to_win : table->game->judged_by();
  judge->join_seats();
  std::vector<std::uint32_t> order = judge->found.costliest_first();
  review.mistakes = order.size();
  review.mistake_at = [judge, order = std::move(order)](std::size_t place) {
    mistake told = judge->describe(order[place]);
    told.cost = judge->found.entries[order[place]].cost;
    told.per_game = judge->found.entries[order[place]].per_game;
    return told;
  };
  review.policies = judge->policies();
  return review;
}

} // namespace

std::vector<player> players_to_review(const plan& played, const std::optional<std::string>& only) {
  std::vector<player> all;
  std::vector<std::string> names;
  std::set<std::string> seen;
  for (std::uint64_t id = 0; id < played.matches; ++id)
    for (const player& each : played.match_at(id).players)
      if (!each.plays->is_human() && seen.insert(each.name).second)
        names.push_back(all.emplace_back(each).name);
  if (all.empty())
    throw bad_input{"there are only humans here, who can have --hints instead; add a computer player"};
  if (!only) return all;
  return {all[place_of_name(*only, names, "--player: no computer player is called")]};
}

void review_players(active_run& current, std::span<const player> players, std::uint64_t games,
                    const review_listener& show) {
  for (const player& each : players) {
    if (!current.is_going_on()) return;
    const auto game = std::make_shared<const match>(match_for_review(each, current, games));
    const auto why =
        current.work_at(game, [show](const shared_table& table) { show(*table->game, review_at(table)); });
    if (why)
      show(*game, {.judged_by = game->judged_by(),
                   .is_estimated = current.options.estimate.has_value(),
                   .forfeit = why});
  }
}

void review_record(active_run& current, const formats::recorded_game& recorded,
                   const std::vector<game_event>& events, const std::vector<int>& players,
                   const review_listener& show) {
  if (facts_of(current.first->rules).has_secrets)
    throw bad_input{
        "in a game with secrets, a single move has no price, since it may be a bluff or a guess; "
        "`dicegame replay` shows what was hidden, and `dicegame review KIND PLAYER` judges a bot"};
  current.work_at(current.first, [=](const shared_table& table) {
    const std::shared_ptr<critic> judge = critic_at(table);
    for (const int player : players) {
      match reviewed_first = recorded.game;
      std::swap(reviewed_first.players[0], reviewed_first.players[player]);
      player_review review = review_of_record(*judge, recorded, events, player);
      review.is_estimated = table->estimate.has_value();
      show(reviewed_first, review);
    }
  });
}

} // namespace dicegame::runs
