#include "actors/turns/solving.hpp"

#include "actors/caches.hpp"
#include "actors/player.hpp"
#include "actors/runtime/engine.hpp"
#include "actors/turns/asked_player.hpp"
#include "games/turns/exact/objectives.hpp"
#include "games/turns/exact/solution_bytes.hpp"
#include "games/turns/identity.hpp"
#include "system/user_cache.hpp"

#include <dicegame/version.hpp>

namespace dicegame::actors {
namespace {

/// What the solver itself throws on its way through the rules is not their fault.
void run_for_solver(const rules_code& code, const std::function<void(detail::rules_progress&)>& work) {
  std::exception_ptr own;
  code.run([&] {
    try {
      work(code.progress());
    } catch (const bad_input&) {
      own = std::current_exception();
    } catch (const std::bad_alloc&) {
      own = std::current_exception();
    } catch (const detail::too_many_outcomes&) {
      own = std::current_exception();
    }
  });
  if (own) std::rethrow_exception(own);
}

std::string identity_of_rules(const table_setup& table) {
  turns::rules game = turn_rules_of(table);
  game.max_decisions.reset();
  return to_toml(value::list{DICEGAME_VERSION, game.code->type,
                             to_hex(identity_of(game, table.game->players.size()).print.value_or(0)),
                             describe(game), static_cast<int>(table.game->players.size())});
}

turns::solution recall_or_solve(const turns::problem& given, const std::string& key) {
  const std::string name = to_hex(fingerprint_of(key)) + ".solved";
  if (auto stored = turns::from_bytes(read_from_cache(name), key, given)) return std::move(*stored);
  const auto began = std::chrono::steady_clock::now();
  turns::solution found = turns::solve(given);
  if (std::chrono::steady_clock::now() - began >= limits::long_solve &&
      found.bytes() < limits::cache_bytes / 2)
    write_to_cache(name, turns::to_bytes(found, key));
  return found;
}

turns::problem on_engine(const shared_table& table, turns::problem given) {
  std::vector<rules_code> codes;
  codes.reserve(table->host.threads());
  for (int worker = 0; worker < table->host.threads(); ++worker) codes.emplace_back(table);
  given.run_rules = [codes](int worker, const auto& work) { run_for_solver(codes[worker], work); };
  given.threads = table->host.threads();
  given.most_bytes = table->host.solver_bytes();
  return given;
}

/// Whether the solver picks this seat's moves, when it solves for `player`.
bool is_solved_for(const seat_setup& seat, std::optional<int> player) {
  return seat.player == player && seat.plays().is(detail::form::best_response);
}

/// Solves the problem, or finds it in a cache. `seats_key` tells it from other problems with these rules.
turns::solved_game find_or_solve(const shared_table& table, turns::problem given,
                                 const std::string& seats_key) {
  // A linked game is known only by a sample of its games, which is too little to vouch for exact odds.
  const game_facts& facts = facts_of(table->game->rules);
  const bool may_be_stored = (!facts.is_custom || facts.origin.contents) &&
                             std::ranges::count(given.seats, turns::policy::is_asked) == 0;
  const std::string key = identity_of_rules(*table) + seats_key;
  auto found = table->cached->turn_solutions.find_or_make(key, [&] {
    const std::lock_guard lock{table->cached->turn_solver};
    return may_be_stored ? recall_or_solve(given, key) : turns::solve(given);
  });
  return {std::make_shared<const turns::problem>(std::move(given)), std::move(found)};
}

} // namespace

turns::solved_game solve_perfect_play(const shared_table& table, std::optional<std::uint64_t> most_work) {
  turns::problem given = on_engine(table, turns::perfect_play(table_rules_of(*table)));
  given.most_work = most_work;
  return find_or_solve(table, std::move(given), "perfect");
}

turns::problem as_played(const shared_table& table, int first_player, std::optional<int> player) {
  const int seats = static_cast<int>(table->game->players.size());
  turns::problem given =
      turns::problem_for(table_rules_of(*table), table->game->seat_of(first_player, player.value_or(0)));
  std::vector<std::shared_ptr<asked_player>> asked(seats);
  for (int seat = 0; seat < seats; ++seat) {
    const seat_setup each = seat_at(table, (first_player + seat) % seats);
    const bool is_best = is_solved_for(each, player);
    const bool is_random = each.plays().is(detail::form::random) || !given.rules.code->has_choices;
    given.seats.push_back(is_best     ? turns::best_policy(given.objectives)
                          : is_random ? turns::policy::at_random
                                      : turns::policy::is_asked);
    if (!is_best && !is_random) asked[seat] = std::make_shared<asked_player>(each);
  }
  given.ask = [asked](int seat, const auto& questions) { return asked[seat]->ask(questions); };
  return on_engine(table, std::move(given));
}

turns::solved_game solve_as_played(const shared_table& table, int first_player, int player) {
  turns::problem given = as_played(table, first_player, player);
  std::string seats_key = std::to_string(given.objectives[0].seat);
  for (int seat = 0; seat < std::ssize(given.seats); ++seat) {
    const seat_setup each = seat_at(table, (first_player + seat) % static_cast<int>(given.seats.size()));
    seats_key += is_solved_for(each, player) ? " free" : identity_of_moves(each);
    // All who wait for one solve get its forfeit, which names a player by its number.
    if (each.plays().custom) seats_key += std::to_string(each.player);
  }
  return find_or_solve(table, std::move(given), seats_key);
}

solved_moves::solved_moves(const seat_setup& player) {
  if (player.plays().is(detail::form::optimal))
    advisors_.try_emplace(0, solve_perfect_play(player.table));
  else
    for (int first = 0; first < player.game().starters(); ++first)
      advisors_.try_emplace(player.game().seat_of(first, player.player),
                            solve_as_played(player.table, first, player.player));
}

std::vector<detail::move_index> solved_moves::answer(const detail::turn_questions& asked) {
  std::vector<detail::move_index> moves(asked.size);
  for (std::size_t i = 0; i < asked.size; ++i) {
    turns::advisor& advice =
        advisors_.size() == 1 ? advisors_.begin()->second : advisors_.at(asked.heads[i].seat);
    moves[i] = advice.best_move(advice.given().rules.state(asked, i));
  }
  return moves;
}

} // namespace dicegame::actors
