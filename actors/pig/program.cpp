// A program that plays Pig, and is asked every question.
#include "actors/program.hpp"

#include "actors/pig/players.hpp"

namespace dicegame::actors {
namespace {

class pig_program final : public program_player {
public:
  using program_player::program_player;

private:
  caf::message_handler questions() override {
    return {[this](const msg::pig_ask& ask) {
      column<pig::move> moves(padded(ask.games->size), pig::move::roll);
      std::ranges::copy(ask_program(program(), seat(), *ask.games), moves.begin());
      answer(msg::pig_moves{number(), std::move(moves)});
    }};
  }
};

} // namespace

std::vector<pig::move> ask_program(conversation& program, const seat_setup& seat, const pig::positions& games,
                                   bool is_charged) {
  std::vector<pig::move> moves;
  formats::move_reader reader;
  const auto game_of = [&](std::size_t lane) { return games.game[lane]; };
  const auto write = [&](std::size_t lane, std::string& out) {
    formats::append_pig_question(out, games.game[lane], games.at(lane, pig_rules_of(*seat.table)));
  };
  const auto read = [&](std::size_t /*lane*/, std::string_view part, bool ends_line) {
    if (const auto chosen = reader.take(part, ends_line)) moves.push_back(*chosen);
  };
  const auto test_for = [](std::size_t /*lane*/) {
    return [](std::string_view line) { return formats::pig_move_in(line).has_value(); };
  };
  program.ask({games.size, game_of, write, read, test_for, is_charged});
  return moves;
}

caf::actor spawn_pig_program(const seat_setup& seat) {
  return spawn_with_own_thread<pig_program>(seat.table->host, seat);
}

} // namespace dicegame::actors
