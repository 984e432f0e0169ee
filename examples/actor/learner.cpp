// A Pig player that finds a good threshold by trying them, and hearing which ones win.
#include <dicegame/actor.hpp>

#include <algorithm>
#include <cmath>
#include <map>

using namespace dicegame;

class learner {
public:
  caf::behavior operator()(caf::event_based_actor* /*self*/, const seat& /*me*/) {
    for (int threshold = 4; threshold <= 60; threshold += 4) records_.push_back({threshold});
    return {[this](const pig::question_batch& batch) {
              pig::answer_batch answers;
              for (const pig::question& asked : batch.questions) answers.moves.push_back(choose(asked));
              return answers;
            },
            [this](const ending& end) {
              if (const auto tried = trying_.extract(end.game)) tried.mapped()->wins += end.won ? 1 : 0;
            }};
  }

private:
  struct record {
    int threshold;
    double games = 1;
    double wins = 1;

    // A threshold that has had few games gets the benefit of the doubt.
    double promise() const { return wins / games + 2 / std::sqrt(games); }
  };

  pig::move choose(const pig::question& asked) {
    record*& chosen = trying_[asked.game];
    if (chosen == nullptr) {
      chosen = &*std::ranges::max_element(records_, {}, &record::promise);
      ++chosen->games;
    }
    return asked.at.turn_total >= chosen->threshold ? pig::move::hold : pig::move::roll;
  }

  std::vector<record> records_;
  std::map<std::uint64_t, record*> trying_; // by game
};

DICEGAME_PLUGIN(players) {
  players.add_pig_actor("learner", "learns a threshold", learner{}, {.batches = true, .endings = true});
}
