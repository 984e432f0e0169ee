#include "runs/rerun.hpp"
#include "formats/pig/formats.hpp"
#include "games/pig/batch.hpp"

#include <dicegame/error.hpp>

namespace dicegame::runs {
namespace {

/// Every line but the last was refused, and the last one says `answer`.
bool leads_to(const std::vector<std::string>& typed, std::optional<pig::typed_move> answer) {
  if (typed.empty()) return !answer;
  const auto is_refused = [](const std::string& line) { return !formats::understood(line); };
  return std::all_of(typed.begin(), typed.end() - 1, is_refused) &&
         formats::understood(typed.back()) == answer;
}

void require_typing(bool fits) {
  if (!fits) throw bad_input{"the record has been edited or damaged: what was typed does not give this move"};
}

class pig_rerun {
public:
  pig_rerun(const pig::rules& game, const formats::recorded_game& recorded)
      : humans_(recorded.humans), table_(game, {.seats = recorded.game.players.size(),
                                                .order = recorded.game.order,
                                                .seed = recorded.game.seed,
                                                .humans = humans_,
                                                .lists_endings = true}) {
    table_.start({recorded.number, 1});
  }

  void check(const pig::event& recorded) { require_same(recorded, by_the_rules(recorded)); }

private:
  pig::event by_the_rules(const pig::event& recorded) {
    if (table_.done()) return pig::ended{table_.take_endings().front().winner};
    if (const auto* claimed = std::get_if<pig::moved>(&recorded)) {
      pig::moved move = table_.step_alone(claimed->held ? pig::move::hold : pig::move::roll);
      move.human = claimed->human;
      const bool was_asked = is_human(move.player) && move.turn_total < limits::pig_turn_total;
      require_typing(
          was_asked ? leads_to(move.human.typed, move.held ? pig::typed_move::hold : pig::typed_move::roll)
                    : move.human.typed.empty());
      return move;
    }
    const auto now = table_.games();
    const int mover = now->mover()[0] & pig::positions::player_bits;
    const auto* leaving = std::get_if<pig::quit>(&recorded);
    if (leaving == nullptr || !is_human(mover))
      throw bad_input{"the record has been edited or damaged: a move comes next, as the game is not over"};
    require_typing(leads_to(leaving->human.typed, pig::typed_move::quit) ||
                   leads_to(leaving->human.typed, {}));
    return pig::quit{mover, now->score(0)[0], now->turn_total()[0], leaving->human};
  }

  bool is_human(int player) const { return (humans_ >> player & 1) != 0; }

  std::uint32_t humans_;
  pig::batch table_;
};

} // namespace

formats::event_check start_rerun(const pig::rules& game, const formats::recorded_game& recorded) {
  return [rerun = std::make_shared<pig_rerun>(game, recorded)](game_event& next) {
    rerun->check(std::get<pig::event>(next));
  };
}

} // namespace dicegame::runs
