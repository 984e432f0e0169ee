// Turn games with notes, payoffs and teams, for the tests.
#include <dicegame/game.hpp>

namespace {

/// A race to the goal, by a sure walk or a risky leap. Resting is never of any use.
struct trek {
  dicegame::seat_count seats{1, 4};
  int goal = 8;
  std::vector<int> labels; // the team of each seat

  void options(dicegame::option_list& list) {
    list.add("goal", goal, "the place that wins", 1, 100);
    list.add("teams", labels, "the team of each seat", 0, 9);
  }

  enum class move : std::uint8_t { none, walk, leap, rest };

  struct state {
    std::array<std::uint8_t, 4> places;
    std::uint8_t seat;
    move chosen;
  };

  state start() const { return {}; }

  void teams(dicegame::team_list& team) const {
    for (int seat = 0; seat < std::ssize(labels); ++seat) team(seat, labels[seat]);
  }

  dicegame::step next(const state& at) const {
    if (at.places[at.seat] >= goal) return dicegame::won_by(at.seat);
    return at.chosen == move::none ? dicegame::choice_of(at.seat) : dicegame::throw_of(at.seat);
  }

  void moves(const state& /*at*/, auto& offer) const {
    for (const move each : {move::walk, move::leap, move::rest}) offer(each);
  }

  void play(state& at, move chosen) const { at.chosen = chosen; }

  void roll(state& at, auto& dice) const {
    if (at.chosen == move::walk) at.places[at.seat] += dice.roll(3);
    if (at.chosen == move::leap && dice.highest(2, 20) >= 16) at.places[at.seat] += 5;
    at.chosen = move::none;
    if (at.places[at.seat] < goal) at.seat = seats.after(at.seat);
  }

  std::string name(move chosen) const {
    return chosen == move::walk ? "walk" : chosen == move::leap ? "leap" : "rest";
  }
  void show(const state& at, auto& field) const { field("places", at.places, seats); }
};

struct noted_trek : trek {
  void observe(const state& before, const state& after, dicegame::note_taker& note) const {
    const int gain = after.places[before.seat] - before.places[before.seat];
    if (before.chosen == move::leap) note(gain == 0 ? "falls" : "=leaps, landed", before.seat);
    if (before.chosen != move::none) note("ground", dicegame::no_seat, gain - 1);
    if (goal > 20 && after.places[0] > 20) note("far");
  }
};

/// Each loser pays the winner 1, or 3 if it has not come halfway.
struct paid_trek : noted_trek {
  void payoffs(const state& at, dicegame::payoff_list& pay) const {
    for (int seat = 0; seat < seats; ++seat) {
      const int owed = seat == at.seat ? 0 : at.places[seat] < goal / 2 ? 3 : 1;
      pay(seat, -owed);
      pay(at.seat, owed);
    }
  }
};

/// Each gets its own place, so the sum is not constant.
struct selfish_trek : trek {
  void payoffs(const state& at, dicegame::payoff_list& pay) const {
    for (int seat = 0; seat < seats; ++seat) pay(seat, at.places[seat]);
  }
};

/// Each seat in turn scores a die of its choice: 20d6 less 67, or the lowest of 2d6.
struct haul {
  dicegame::seat_count seats{1, 4};
  std::vector<int> labels;

  void options(dicegame::option_list& list) { list.add("teams", labels, "the team of each seat", 0, 9); }

  struct state {
    int seat, dice;
  };

  state start() const { return {}; }
  void teams(dicegame::team_list& team) const {
    for (int seat = 0; seat < std::ssize(labels); ++seat) team(seat, labels[seat]);
  }
  dicegame::step next(const state& at) const {
    if (at.seat == seats) return dicegame::won_on_points();
    return at.dice == 0 ? dicegame::choice_of(at.seat) : dicegame::throw_of(at.seat);
  }
  void moves(const state& /*at*/, auto& offer) const {
    for (const int dice : {2, 20}) offer(dice);
  }
  void play(state& at, int dice) const { at.dice = dice; }
  void roll(state& at, auto& dice, auto& score) const {
    score(at.seat, at.dice == 20 ? dice.total(20, 6) - 67 : dice.lowest(2, 6));
    at = {at.seat + 1, 0};
  }
  void show(const state& at, auto& field) const { field("seat", at.seat); }
};

/// One throw of a large die, with one bug in its notes or payoffs.
struct miscounted {
  enum class fault {
    no_seat,
    overflow,
    throws,
    many_names,
    taken_name,
    both_owners,
    bad_name,
    rare_name,
    no_payee,
    rich
  };

  dicegame::seat_count seats{2};
  fault bug = fault::no_seat;

  void options(dicegame::option_list& list) {
    list.add_choice("bug", bug, "what is wrong with it",
                    {"no-seat", "overflow", "throws", "many-names", "taken-name", "both-owners", "bad-name",
                     "rare-name", "no-payee", "rich"});
  }

  struct state {
    int face;
  };

  state start() const { return {}; }
  dicegame::step next(const state& at) const {
    return at.face == 0 ? dicegame::throw_of(0) : dicegame::won_by(0);
  }
  void roll(state& at, auto& dice) const { at.face = dice.roll(bug == fault::rare_name ? 2'000'000 : 2'000); }
  void show(const state& at, auto& field) const { field("face", at.face); }

  void observe(const state& /*before*/, const state& after, dicegame::note_taker& note) const {
    if (bug == fault::no_seat) note("busts", 2);
    if (bug == fault::overflow) note("pot", 0, std::numeric_limits<std::int64_t>::max());
    if (bug == fault::throws) throw std::runtime_error{"lost count"};
    if (bug == fault::many_names && after.face <= 70) note("face " + std::to_string(after.face));
    if (bug == fault::taken_name) note("turns", 0);
    if (bug == fault::both_owners && after.face <= 2) note("busts", after.face == 1 ? 0 : dicegame::no_seat);
    if (bug == fault::bad_name) note("two\nlines");
    if (bug == fault::rare_name && after.face == 1) note("jackpot");
  }

  void payoffs(const state& /*at*/, dicegame::payoff_list& pay) const {
    if (bug == fault::no_payee) pay(-1, 1);
    for (int time = 0; bug == fault::rich && time < 2; ++time) pay(0, 600'000'000);
  }
};

template <class Game>
void add_trek(dicegame::registry& plugin, const std::string& kind) {
  plugin.add_game(kind, "walk or leap", Game{});
  plugin.add_strategy<Game>(kind, "walker", "always walks",
                            [](const trek::state&) { return trek::move::walk; });
}

} // namespace

DICEGAME_PLUGIN(plugin) {
  add_trek<trek>(plugin, "trek");
  add_trek<noted_trek>(plugin, "noted-trek");
  add_trek<paid_trek>(plugin, "paid-trek");
  add_trek<selfish_trek>(plugin, "selfish-trek");
  plugin.add_game("haul", "one throw each, for points", haul{});
  plugin.add_strategy<haul>("haul", "small", "takes the two dice", [](const haul::state&) { return 2; });
  plugin.add_game("miscounted", "has a bug", miscounted{});
}
