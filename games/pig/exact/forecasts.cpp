#include "games/pig/exact/forecasts.hpp"

#include "base/limits.hpp"
#include "base/long_task.hpp"
#include "dicegame/error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace dicegame::pig {
namespace {

constexpr forecast never_ends{0, 0, 1, 0};

/// The stakes whose expected payoff is a `forecast`.
stakes<forecast_entries> forecast_stakes(std::vector<forecast> restarts) {
  return {.win = {forecast{1, 0, 0, 0}, forecast{0, 1, 0, 0}},
          .deadlock = never_ends,
          .turn = {0, 0, 0, 1},
          .wipe = std::move(restarts)};
}

void check_length(const forecast& game) {
  if (game[turns_entry] > limits::max_expected_turns)
    throw bad_input(fmt::format("from some scores this game lasts more than {:g} turns, too long for exact "
                                "odds; lower the goal, or make it likelier that points are banked and kept",
                                limits::max_expected_turns));
}

/// The game from one restart up to the next wipe.
struct stretch {
  forecast own;             // the chances of a result before the next wipe, and the turns until either comes
  std::vector<double> next; // the chance of each restart being the next
};

std::vector<stretch> find_stretches(const matchup& game) {
  const int count = game.grid.restarts();
  const auto index_of = [&](int restart) { return game.grid.index(game.grid.restart(restart)); };
  std::vector<stretch> stretches(count);

  sweep<forecast_entries> until_wipe(game);
  const auto& forecasts = until_wipe.run(forecast_stakes(std::vector<forecast>(count)));
  for (int from = 0; from < count; ++from) stretches[from].own = forecasts[index_of(from)];

  // To find the chance of a wipe that leads to one restart, let that wipe pay 1 and all else nothing.
  sweep<restarts_per_sweep> wipes(game);
  long_task following{"following the wipes", static_cast<std::uint64_t>(count)};
  for (int first = 0; first < count; first += restarts_per_sweep, following.advance(restarts_per_sweep)) {
    const int width = std::min(restarts_per_sweep, count - first);
    stakes<restarts_per_sweep> paid;
    paid.wipe.resize(count);
    for (int i = 0; i < width; ++i) paid.wipe[first + i][i] = 1;
    const auto& chances = wipes.run(paid);
    for (int from = 0; from < count; ++from)
      for (int i = 0; i < width; ++i) stretches[from].next.push_back(chances[index_of(from)][i]);
  }
  return stretches;
}

/// Extends a stretch over any returns to its own restart. Earlier restarts are already bypassed.
void absorb_returns(stretch& from, std::size_t restart) {
  double leave = from.own[0] + from.own[1] + from.own[endless_entry];
  for (std::size_t to = restart + 1; to < from.next.size(); ++to) leave += from.next[to];
  if (leave == 0) {
    from.own = never_ends;
    return;
  }
  divide(from.own, leave);
  for (std::size_t to = restart + 1; to < from.next.size(); ++to) from.next[to] /= leave;
  check_length(from.own);
}

/// Extends a stretch through `restart`, so that it no longer ends there.
void bypass(stretch& from, std::size_t restart, const stretch& onward) {
  const double chance = from.next[restart];
  add_share(from.own, chance, onward.own);
  keep_possible(from.own);
  for (std::size_t to = restart + 1; to < from.next.size(); ++to)
    from.next[to] = keep_possible(from.next[to] + chance * onward.next[to]);
}

} // namespace

// Gauss-Jordan elimination on the Markov chain of the restarts. As in the method of Grassmann, Taksar and
// Heyman, each pivot is found as a sum and not as 1 minus a chance, so that a very long game loses no digits.
std::vector<forecast> forecast_restarts(const matchup& game) {
  std::vector<stretch> stretches = find_stretches(game);
  for (std::size_t restart = 0; restart < stretches.size(); ++restart) {
    absorb_returns(stretches[restart], restart);
    for (std::size_t from = 0; from < stretches.size(); ++from)
      if (from != restart) bypass(stretches[from], restart, stretches[restart]);
  }
  std::vector<forecast> forecasts(stretches.size());
  std::ranges::transform(stretches, forecasts.begin(), &stretch::own);
  return forecasts;
}

std::vector<forecast> forecast_positions(const matchup& game) {
  auto restarts = game.odds.wipe > 0 ? forecast_restarts(game) : std::vector<forecast>(game.grid.restarts());
  std::vector<forecast> forecasts =
      std::move(sweep<forecast_entries>(game).run(forecast_stakes(std::move(restarts))));
  std::ranges::for_each(forecasts, check_length);
  return forecasts;
}

} // namespace dicegame::pig
