// A plug-in as a user of 1.2.0 could write it, with all that the release added to the headers.
#include <dicegame/actor.hpp>
#include <dicegame/game.hpp>

#include <fstream>

namespace {

/// Each thief learns their own skill, and says in secret whether to go in. Then the guards throw.
struct heist {
  dicegame::seat_count seats{2, 4};
  std::array<int, 2> loot{}; // for staying out, and at stake for going in

  void options(dicegame::option_list& list) {
    list.reads("loot.txt");
    std::ifstream{"loot.txt"} >> loot[0] >> loot[1];
  }

  struct state {
    std::array<std::uint8_t, 4> skills;
    std::array<std::uint8_t, 4> goes_in;
    std::uint8_t steps;
    std::uint8_t guards;
  };

  state start() const { return {}; }

  int gain_of(const state& at, int seat) const {
    if (at.goes_in[seat] == 0) return loot[0];
    return at.skills[seat] >= at.guards ? 2 * loot[1] : -loot[1];
  }

  dicegame::step next(const state& at) const {
    if (at.guards > 0) return dicegame::won_by_highest(seats, [&](int seat) { return gain_of(at, seat); });
    if (at.steps < seats) return dicegame::secret_throw_of(at.steps);
    return at.steps < 2 * seats ? dicegame::secret_choice_of(at.steps - seats) : dicegame::throw_of(0);
  }

  void roll(state& at, auto& dice) const {
    if (at.steps < seats) {
      at.skills[at.steps++] = dice.highest(2, 3);
    } else {
      const int awake = dice.total(2, 2);
      at.guards = awake + 1 - dice.lowest(2, 2);
    }
  }

  void moves(const state& /*at*/, auto& offer) const {
    for (const int goes_in : {0, 1}) offer(goes_in);
  }

  std::string name(int goes_in) const { return goes_in == 1 ? "in" : "out"; }
  void play(state& at, int goes_in) const { at.goes_in[at.steps++ - seats] = goes_in; }

  void narrate_move(const state& at, int goes_in, dicegame::move_narrator& out) const {
    if (goes_in == 1) out.say("In with a skill of ", at.skills[at.steps - seats], ".");
  }

  void hide(state& at, dicegame::viewer seat) const {
    for (int other = 0; other < seats && at.guards == 0; ++other)
      if (other != seat) at.skills[other] = at.goes_in[other] = 0;
  }

  void guess(state& at, dicegame::viewer seat, auto& dice) const {
    for (int other = 0; other < seats; ++other)
      if (other != seat) at.skills[other] = dice.roll(3);
  }

  void teams(dicegame::team_list& team) const {
    for (int seat = 0; seat < seats; ++seat) team(seat, seat % 2);
  }

  void payoffs(const state& at, dicegame::payoff_list& pay) const {
    for (int seat = 0; seat < seats; ++seat)
      for (int other = 0; other < seats; ++other)
        pay(other, other % 2 == seat % 2 ? gain_of(at, seat) : -gain_of(at, seat));
  }

  void observe(const state& before, const state& after, dicegame::note_taker& note) const {
    if (before.guards == after.guards) return;
    note("guards", dicegame::no_seat, after.guards);
    for (int seat = 0; seat < seats; ++seat)
      if (gain_of(after, seat) < 0) note("caught", seat);
  }

  void show(const state& at, auto& field) const {
    field("skills", at.skills, seats);
    field("goes_in", at.goes_in, seats);
    field("steps", at.steps);
    field("guards", at.guards);
  }

  void draw(const state& at, dicegame::drawing& out) const {
    for (int seat = 0; seat < seats; ++seat) {
      out << out.piece(seat) << '\t' << out.name(seat) << '\t';
      (at.skills[seat] == 0 ? out.die("?") : out.die(at.skills[seat], at.goes_in[seat] == 1));
      out << '\n';
    }
  }
};

caf::behavior doubler(caf::event_based_actor* /*self*/) {
  return {[](int number) { return 2 * number; }};
}

class judge : public caf::event_based_actor {
public:
  judge(caf::actor_config& config, int threshold) : event_based_actor(config), threshold_(threshold) {}

  caf::behavior make_behavior() override {
    return {[this](int number) { return number >= threshold_; }};
  }

private:
  int threshold_;
};

caf::behavior committee(caf::event_based_actor* self, const dicegame::seat& me) {
  using dicegame::pig::move;
  const caf::actor first = me.spawn("doubler", &doubler);
  const caf::actor second = me.spawn<judge>("judge", 24);
  return {[=, &me](const dicegame::pig::question& asked) {
    self->request(first, caf::infinite, asked.at.turn_total).then([=, &me, game = asked.game](int twice) {
      self->request(second, caf::infinite, twice).then([=, &me](bool holds) {
        self->send(me.referee, dicegame::pig::answer{game, holds ? move::hold : move::roll});
      });
    });
  }};
}

} // namespace

DICEGAME_PLUGIN(plugin) {
  plugin.add_game("heist", "Go in, or stay out.", heist{});
  plugin.add_pig_actor("committee", "holds at 12", &committee, {.pure = true});
}
