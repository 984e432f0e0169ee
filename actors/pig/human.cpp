#include "actors/human.hpp"

#include "actors/pig/players.hpp"
#include "formats/pig/formats.hpp"

namespace dicegame::actors {
namespace {

class pig_human final : public human_player {
public:
  using human_player::human_player;

private:
  caf::message_handler questions() override {
    return {[this](const msg::pig_ask& asked) {
              const pig::position at = asked.games->at(0, pig_rules_of(*seat().table));
              const std::string prompt = formats::pig_prompt(seat().game().players[number()].name,
                                                             at.own_score, at.turn_total, asked.hint);
              ask(prompt, formats::not_understood + prompt);
            },
            [this](const msg::pig_seen& seen) { show(seen.number, seen.event); }};
  }

  bool understand(const std::optional<std::string>& line) override {
    const auto choice = line ? formats::understood(*line) : pig::typed_move::quit;
    if (choice) answer(msg::pig_typed{number(), *choice, take_lines()});
    return choice.has_value();
  }
};

} // namespace

caf::actor spawn_human(const seat_setup& seat) {
  return spawn_with_own_thread<pig_human>(seat.table->host, seat);
}

} // namespace dicegame::actors
