// A plug-in that uses every way to play of 1.0.0. It stands for users' code, so it must never be edited.
#include <dicegame/actor.hpp>
#include <dicegame/strategy.hpp>

using namespace dicegame;

namespace {

struct with_options {
  bool bold = false;
  int threshold = 20;
  double share = 1;
  std::string label = "plain";
  std::vector<int> extra;

  void options(option_list& list) {
    list.add("threshold", threshold, "the turn total to hold at", 1, 100);
    list.add("bold", bold, "never holds when behind");
    list.add("share", share, "of the threshold", 0, 1);
    list.add("label", label, "what it is called");
    list.add("extra", extra, "more points");
  }

  pig::move operator()(const pig::position& at) const {
    if (at.final_round && at.own_score + at.turn_total >= at.goal) return pig::move::hold;
    if (bold && at.seats > 1 && at.others[0] > at.own_score + 30 && at.other_score > 50)
      return pig::move::roll;
    return at.turn_total >= share * threshold + static_cast<int>(extra.size() + label.size())
               ? pig::move::hold
               : pig::move::roll;
  }
};

caf::behavior learning(caf::event_based_actor* /*self*/, const seat& me) {
  const auto threshold = std::make_shared<int>(8 * me.players);
  return {
      [threshold](const pig::question& asked) {
        return pig::answer{asked.game, asked.at.turn_total >= *threshold ? pig::move::hold : pig::move::roll};
      },
      [threshold](const ending& end) {
        *threshold = end.won ? *threshold : 15 + static_cast<int>(end.game % 10);
      }};
}

caf::behavior in_batches(caf::event_based_actor* /*self*/, const seat& /*me*/) {
  return {[](const pig::question_batch& batch) {
    pig::answer_batch answers;
    for (const pig::question& each : batch.questions)
      answers.moves.push_back(each.at.turn_total >= 22 ? pig::move::hold : pig::move::roll);
    return answers;
  }};
}

std::vector<int> throws_at(const race::target& wanted, dice die) {
  std::vector<int> faces{die.roll(wanted.sides)};
  while (faces.back() != wanted.face) faces.push_back(die.roll(wanted.sides));
  return faces;
}

caf::behavior racing(caf::event_based_actor* self, const seat& me) {
  return {[self, &me](const race::target& wanted) {
            for (const int face : throws_at(wanted, me.dice_for(wanted.game)))
              self->send(me.referee, race::roll{wanted.game, face});
          },
          [&me](const race::target_batch& batch) {
            race::roll_batch thrown;
            for (const race::target& each : batch.targets)
              thrown.faces.push_back(throws_at(each, dice{me.key, each.game}));
            return thrown;
          }};
}

} // namespace

DICEGAME_PLUGIN(players) {
  players.add_pig_strategy("with-options", "has one of each", with_options{});
  players.add_pig_strategy("by-chance", "leaves the draw to the referee",
                           [](const pig::position& at) { return pig::hold_chance{at.turn_total / 128.0}; });
  players.add_pig_strategy("stateful", "counts", [asked = 0](const pig::position& at) mutable {
    return at.turn_total >= 15 + ++asked % 11 ? pig::move::hold : pig::move::roll;
  });
  players.add_pig_actor("learning", "hears the endings", &learning, {.endings = true});
  players.add_pig_actor("in-batches", "answers many at once", &in_batches,
                        actor_traits{.batches = true, .pure = true});
  players.add_race_strategy("lucky", "sometimes cheats", [](race::attempt& race) {
    return race.throws > 2 && race.dice.chance(0.25) ? race.target : race.dice.roll(race.sides);
  });
  players.add_race_die("sloped", "favours high faces", [](int sides) {
    std::vector<int> weights;
    for (int face = 1; face <= sides; ++face) weights.push_back(face);
    return weights;
  });
  players.add_race_actor("racing", "throws one by one", &racing);
  players.add_race_actor("racing-in-batches", "throws for many games", &racing, {.batches = true});
}
