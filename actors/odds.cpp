#include "actors/odds.hpp"

#include "actors/games.hpp"
#include "base/long_task.hpp"
#include "base/text.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

#include <future>

namespace dicegame::actors {
namespace {

/// Shared by the solving threads, which may outlive the call that started them.
struct workbench {
  void note(std::uint64_t id, match_result outcome) {
    const std::lock_guard lock{mutex};
    solved[id] = std::move(outcome);
  }

  engine& host;
  plan played;
  std::uint64_t end;
  std::string remedy;
  std::atomic<std::uint64_t> next;
  std::mutex mutex = {};
  std::map<std::uint64_t, match_result> solved = {};
};

bad_input refusal(const workbench& bench, std::uint64_t id, const std::string& reason) {
  const std::string which = bench.played.matches > 1 ? fmt::format(" for match {}", id) : "";
  return bad_input{fmt::format("there are no exact odds{}: {}; {}", which, reason, bench.remedy)};
}

/// Checks every match before any is solved, and returns the seconds that the longest may take.
double require_solvable(const workbench& bench, int threads) {
  double longest = 0;
  double total = 0;
  for (std::uint64_t id = bench.next; id < bench.end; ++id) {
    const match game = bench.played.match_at(id);
    try {
      const double seconds =
          std::visit([&](const auto& rules) { return solving_seconds(rules, game); }, game.rules);
      longest = std::max(longest, seconds);
      total += seconds / threads;
    } catch (const bad_input& reason) {
      throw refusal(bench, id, reason.what());
    }
    if (total > limits::solving_seconds)
      throw bad_input{fmt::format(
          "there are no exact odds: solving every match could take more than the limit of {} s; {}",
          grouped(limits::solving_seconds), bench.remedy)};
  }
  return longest;
}

void solve_matches(const std::shared_ptr<workbench>& bench, long_task& solving) {
  for (std::uint64_t id = 0; (id = bench->next++) < bench->end; solving.advance()) {
    const auto on_hang = [bench, id](const fault& why) {
      bench->note(id, {match_status::forfeit, {}, with_remedy_for_hang(why)});
    };
    const auto game = std::make_shared<const match>(bench->played.match_at(id));
    const auto table = std::make_shared<const table_setup>(table_setup{bench->host, game, 1, on_hang});
    try {
      bench->note(id,
                  {.exact = std::visit([&](const auto& rules) { return solve(rules, table); }, game->rules)});
    } catch (const forfeit& caught) {
      bench->note(id, {match_status::forfeit, {}, caught.why});
    } catch (const bad_input& reason) {
      bench->next = bench->end;
      throw refusal(*bench, id, reason.what());
    }
  }
}

void solve_all(const std::shared_ptr<workbench>& bench) {
  // A solver's memory grows with its time, so long solves take turns.
  constexpr double seconds_at_once = 60;
  const int cores = bench->host.threads();
  const double longest = require_solvable(*bench, cores);
  const double threads = std::min<double>(
      {seconds_at_once / longest, 1.0 * cores, static_cast<double>(bench->end - bench->next)});
  long_task solving{"solving the matches", bench->end - bench->next};
  std::vector<std::future<void>> helpers;
  for (int i = 2; i <= threads; ++i)
    helpers.push_back(std::async(std::launch::async, solve_matches, bench, std::ref(solving)));
  solve_matches(bench, solving);
  for (std::future<void>& each : helpers) each.get();
}

} // namespace

void solve_odds(run& current, const std::string& remedy) {
  if (!current.is_going_on()) return;
  const std::shared_ptr<workbench> bench{new workbench{*current.host, current.outcome.played,
                                                       current.end_match(), remedy, current.first_match()}};
  current.attempt([&] { return current.host->supervise_work([bench] { solve_all(bench); }); });
  const std::lock_guard lock{bench->mutex};
  current.outcome.matches = std::exchange(bench->solved, {});
}

} // namespace dicegame::actors
