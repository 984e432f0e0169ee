// Does the leader run away? This is the built-in Hog for two, with three notes.
#include <dicegame/games/hog.hpp>

struct runaway : dicegame::hog {
  runaway() { seats = dicegame::seat_count{2}; }

  void observe(const state& before, const state& after, dicegame::note_taker& note) const {
    if (before.dice == 0) return; // the step was a choice, and not a throw
    const int seat = before.seat;
    const int was = before.scores[seat];
    const int now = after.scores[seat];
    const int other = before.scores[1 - seat];
    if (now == was) return note("busts", seat);
    if (was < other && now > other) note("lead changes");
    if (std::max(was, other) < goal / 2 && now >= goal / 2) note("first to halfway", seat);
  }
};

DICEGAME_PLUGIN(plugin) {
  plugin.add_game("runaway", "Hog, with notes on who leads", runaway{});
  plugin.add_strategy<runaway>("runaway", "five", "always throws five dice",
                               [](const runaway::state&) { return 5; });
}
