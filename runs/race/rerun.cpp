#include "runs/rerun.hpp"
#include "games/keys.hpp"
#include "games/race/die.hpp"
#include "games/race/running_order.hpp"

#include <dicegame/error.hpp>

namespace dicegame::runs {
namespace {

class race_rerun {
public:
  race_rerun(const race::rules& game, const formats::recorded_game& recorded)
      : order_(game, recorded.game.seed, recorded.number, recorded.game.paces()), die_of_(recorded.die_of) {
    for (const std::vector<int>& weights : recorded.dice) dice_.emplace_back(game.sides, weights);
    for (std::size_t player = 0; player < die_of_.size(); ++player)
      sources_.emplace_back(derived_key(recorded.game.seed, key_use::player, player), recorded.number);
  }

  void check(const race::event& recorded) { require_same(recorded, by_the_rules(recorded)); }

private:
  race::event by_the_rules(const race::event& recorded) {
    if (!std::exchange(has_begun_, true)) return order_.opening();
    if (order_.finished()) return order_.result();
    const auto* const thrown = std::get_if<race::threw>(&recorded);
    if (thrown == nullptr)
      throw bad_input{
          "the record has been edited or damaged: a throw comes next, as not everyone has finished"};
    if (!order_.accept(thrown->player, face_of(*thrown)))
      throw bad_input{
          "the record has been edited or damaged: this player has already thrown the winning number"};
    if (const auto counted = order_.next()) return *counted;
    throw bad_input{"the record has been edited or damaged: by the clock, another player throws next"};
  }

  /// A custom player's throws are trusted.
  int face_of(const race::threw& recorded) {
    const std::optional<std::size_t> kind = die_of_[recorded.player];
    return kind ? dice_[*kind].roll(sources_[recorded.player]) : recorded.face;
  }

  race::running_order order_;
  std::vector<race::die> dice_;
  std::vector<std::optional<std::size_t>> die_of_; // this and the next are by player
  std::vector<dice> sources_;
  bool has_begun_ = false;
};

} // namespace

formats::event_check start_rerun(const race::rules& game, const formats::recorded_game& recorded) {
  return [rerun = std::make_shared<race_rerun>(game, recorded)](game_event& next) {
    rerun->check(std::get<race::event>(next));
  };
}

} // namespace dicegame::runs
