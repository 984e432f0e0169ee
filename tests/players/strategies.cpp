// C++ strategies for the tests, most of them broken.
#include "crashes.hpp"

#include <dicegame/strategy.hpp>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <limits>
#include <thread>

using namespace dicegame;

namespace {

pig::move at_twenty(const pig::position& at) {
  return at.turn_total >= 20 ? pig::move::hold : pig::move::roll;
}

[[noreturn]] void hang() {
  for (;;) std::this_thread::sleep_for(std::chrono::seconds{1});
}

/// Holds at 20, but does `fault` once it has banked anything.
template <class Fault>
auto failing(Fault fault) {
  return [fault](const pig::position& at) -> pig::move { return at.own_score > 0 ? fault() : at_twenty(at); };
}

} // namespace

DICEGAME_PLUGIN(players) {
  players.add_pig_strategy("twenty", "holds at 20", &at_twenty);
  players.add_pig_strategy("counting", "keeps state", [asked = 0](const pig::position& at) mutable {
    return at.turn_total >= 15 + ++asked % 11 ? pig::move::hold : pig::move::roll;
  });
  players.add_pig_strategy("slow", "sleeps", [](const pig::position& at) {
    std::this_thread::sleep_for(std::chrono::milliseconds{5});
    return at_twenty(at);
  });
  players.add_pig_strategy("throws", "",
                           failing([]() -> pig::move { throw std::runtime_error{"my own bug"}; }));
  players.add_pig_strategy("exits", "", failing([]() -> pig::move {
                             std::puts("goodbye");
                             std::exit(0);
                           }));
  players.add_pig_strategy("impossible", "", failing([] { return pig::move{7}; }));
  players.add_pig_strategy("hangs", "", failing([]() -> pig::move { hang(); }));
  players.add_pig_strategy("crashes", "", failing([] {
                             std::fputs("about to crash\n", stderr);
                             std::raise(SIGKILL);
                             return pig::move::hold;
                           }));
  players.add_pig_strategy("recurses", "", failing([] { return static_cast<pig::move>(overflow_stack()); }));
  players.add_pig_strategy("thread-aborts", "", failing([] {
                             std::thread{[] { throw std::runtime_error{"uncaught"}; }}.join();
                             return pig::move::hold;
                           }));
  players.add_pig_strategy("no-number", "", [](const pig::position&) {
    return pig::hold_chance{std::numeric_limits<double>::quiet_NaN()};
  });

  players.add_race_die("recurses", "", [](int /*sides*/) { return std::vector{overflow_stack()}; });
  players.add_race_strategy("honest", "", [](race::attempt& race) { return race.dice.roll(race.sides); });
  players.add_race_strategy("impossible", "", [](race::attempt& race) { return race.sides + 1; });
  players.add_race_strategy("misses", "", [](race::attempt& race) { return race.target % race.sides + 1; });
}
