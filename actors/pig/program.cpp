// A program that plays Pig, and is asked every question.
#include "actors/pig/players.hpp"

namespace dicegame::actors {
namespace {

class program_player final : public player_actor {
public:
  using player_actor::player_actor;

  caf::behavior make_behavior() override {
    return {[this](msg::begin) {
              meet_referee();
              program_.emplace(program_setup());
              ready({.endings = seat().plays().hears_endings()});
            },
            [this](const msg::pig_ask& ask) {
              column<pig::move> moves(padded(ask.games->size), pig::move::roll);
              std::ranges::copy(ask_program(*program_, seat(), *ask.games, ask.games->asking(number())),
                                moves.begin());
              answer(msg::pig_moves{number(), std::move(moves)});
            },
            [this](const msg::endings& heard) {
              for (const ended_game& each : heard.games)
                program_->tell_ending(each.game, each.winner == number());
            },
            [this](msg::finish) {
              program_->finish();
              program_.reset();
              finished();
            }};
  }

  void on_exit() override {
    program_.reset();
    player_actor::on_exit();
  }

private:
  std::optional<conversation> program_;
};

} // namespace

std::vector<pig::move> ask_program(conversation& program, const seat_setup& seat, const pig::positions& games,
                                   const lane_list& lanes, bool is_charged) {
  std::vector<pig::move> moves;
  formats::move_reader reader;
  const auto write = [&](std::size_t index, std::string& out) {
    formats::append_pig_question(out, games.game[lanes[index]],
                                 games.at(lanes[index], pig_rules_of(*seat.table)));
  };
  const auto read = [&](std::size_t /*index*/, std::string_view part, bool ends_line) {
    if (const auto chosen = reader.take(part, ends_line)) moves.push_back(*chosen);
  };
  program.ask({lanes.size(), write, read, is_charged});
  return moves;
}

caf::actor spawn_pig_program(const seat_setup& seat) {
  return spawn_with_own_thread<program_player>(seat.table->host, seat);
}

} // namespace dicegame::actors
