// A program that plays a turn game. A pure one is asked about each position once, for all the tables of a
// run.
#include "actors/program.hpp"

#include "actors/caches.hpp"
#include "actors/turns/players.hpp"
#include "actors/turns/purity.hpp"
#include "formats/bot_lines.hpp"
#include "formats/turns/formats.hpp"

#include <cstring>

namespace dicegame::actors {
namespace {

/// Each is the seat, the points and the state.
position_keys keys_of(const detail::turn_questions& asked) {
  const std::size_t points_bytes = asked.scored_seats * sizeof(int);
  position_keys keys{asked.size, 1 + (points_bytes + asked.state_bytes + 1) / sizeof(std::uint16_t)};
  for (std::size_t index = 0; index < asked.size; ++index) {
    std::uint16_t* const key = keys.start_of(index);
    key[0] = asked.heads[index].seat;
    auto* const rest = reinterpret_cast<std::byte*>(key + 1);
    if (points_bytes > 0) std::memcpy(rest, &asked.points[index * asked.scored_seats], points_bytes);
    std::memcpy(rest + points_bytes, &asked.states[index * asked.state_bytes], asked.state_bytes);
  }
  return keys;
}

class turn_program final : public program_player {
public:
  using program_player::program_player;

  void on_exit() override {
    if (cache_ != nullptr) cache_->report_size();
    program_player::on_exit();
  }

private:
  caf::message_handler questions() override {
    return {[this](const msg::turn_ask& ask) {
      answer(msg::turn_moves{number(),
                             seat().plays().pure ? recall_or_ask(*ask.games) : ask_program(*ask.games)});
    }};
  }

  turns::answers ask_program(const detail::turn_questions& asked, bool is_charged = true) {
    turns::answers chosen;
    std::vector<std::vector<std::string>> moves(asked.size); // the names, while a question is open
    formats::line_reader lines;
    const auto game_of = [&](std::size_t index) { return asked.heads[index].game; };
    const auto write = [&](std::size_t index, std::string& out) {
      moves[index] = rules_.names(asked, index);
      out += rules_.line(asked, index, moves[index]);
    };
    const auto read = [&](std::size_t index, std::string_view part, bool ends_line) {
      if (const auto line = lines.take(part, ends_line))
        chosen.push_back(formats::move_answered(*line, std::exchange(moves[index], {})));
    };
    const auto test_for = [&](std::size_t index) {
      return
          [legal = moves[index]](std::string_view line) { return formats::move_in(line, legal).has_value(); };
    };
    program().ask({asked.size, game_of, write, read, test_for, is_charged});
    return chosen;
  }

  turns::answers recall_or_ask(const detail::turn_questions& asked) {
    const position_keys keys = keys_of(asked);
    if (cache_ == nullptr)
      cache_ = answer_cache::find(seat().table->cached->answers, identity_of_moves(seat()), keys.width);
    return cache_->recall_or_ask(
        keys, [&](const lane_list& indices) { return ask_and_check(some_of(asked, indices)); });
  }

  turns::answers ask_and_check(const detail::turn_questions& asked) {
    turns::answers chosen = ask_program(asked);
    check_purity(purity_, rules_, asked, chosen,
                 [this](const detail::turn_questions& again) { return ask_program(again, false); });
    return chosen;
  }

  void on_exception() override {
    if (cache_ != nullptr) cache_->discard();
    program_player::on_exception();
  }

  rules_code rules_{seat().table};
  std::shared_ptr<answer_cache> cache_;
  purity_check purity_;
};

} // namespace

caf::actor spawn_turn_program(const seat_setup& seat) {
  return spawn_with_own_thread<turn_program>(seat.table->host, seat);
}

} // namespace dicegame::actors
