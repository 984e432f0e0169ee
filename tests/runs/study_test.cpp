#include "runs/study.hpp"

#include "base/long_task.hpp"

#include <gtest/gtest.h>

#include <latch>

namespace dicegame::runs {
namespace {

TEST(a_study, is_timed_without_its_wait_for_a_long_task) {
  using clock = std::chrono::steady_clock;
  std::latch solved{1};
  registry mine;
  mine.add_race_strategy("waiting", "", [&solved](race::attempt& race) {
    solved.wait();
    return race.target;
  });
  catalogue known;
  known.add(mine);
  const config::reading how{{{"games", "10"}, {"player.*.strategy", "waiting"}}};
  active_run current{config::read(config::race_of("1"), known, how), known, {}};

  std::optional<long_task> solving{std::in_place, "solving", 0};
  std::vector<clock::time_point> ticks; // during that task
  const auto on_tick = [&](const actors::ledger& /*accounts*/, double seconds_played) {
    if (!solving) return;
    EXPECT_EQ(seconds_played, 0);
    ticks.push_back(clock::now());
    if (ticks.size() < 3) return;
    solving.reset();
    solved.count_down();
  };
  play_study(current, {.on_tick = on_tick});
  EXPECT_EQ(current.so_far.took.games, 10);
  EXPECT_GT(current.so_far.took.seconds, 0);
  EXPECT_LT(current.so_far.took.seconds, std::chrono::duration<double>{clock::now() - ticks.at(1)}.count());
}

} // namespace
} // namespace dicegame::runs
