// A program that plays a turn game. A pure one is asked about each position once, for all the tables of a
// run.
#include "actors/program.hpp"

#include "actors/spot_picker.hpp"
#include "actors/turns/players.hpp"
#include "base/bounded_cache.hpp"
#include "formats/bot_lines.hpp"
#include "formats/turns/formats.hpp"

#include <numeric>
#include <shared_mutex>

namespace dicegame::actors {
namespace {

using question_list = std::vector<std::uint32_t>;

/// One pure program's answers, by seat, state and points.
struct remembered_moves {
  static constexpr std::size_t bytes_beside_key = 80;

  std::shared_mutex mutex;
  std::unordered_map<std::string, detail::move_index> moves;
  std::size_t bytes = 0;
};

struct all_remembered_moves : bounded_cache<remembered_moves> {
  all_remembered_moves() : bounded_cache(limits::remembered_bytes) {}
};

void write_position(std::string& key, const detail::turn_questions& asked, std::size_t index) {
  key.assign(1, static_cast<char>(asked.heads[index].seat));
  key.append(reinterpret_cast<const char*>(&asked.states[index * asked.state_bytes]), asked.state_bytes);
  key.append(reinterpret_cast<const char*>(asked.points.data() + index * asked.scored_seats),
             asked.scored_seats * sizeof(int));
}

class turn_program final : public program_player {
public:
  using program_player::program_player;

  void on_exit() override {
    file_memory();
    program_player::on_exit();
  }

private:
  caf::message_handler questions() override {
    return {[this](const msg::turn_ask& ask) {
      question_list all(ask.games->size);
      std::iota(all.begin(), all.end(), 0);
      answer(msg::turn_moves{number(),
                             seat().plays().pure ? recall_or_ask(*ask.games) : ask_about(*ask.games, all)});
    }};
  }

  turns::answers ask_about(const detail::turn_questions& asked, const question_list& wanted,
                           bool is_charged = true) {
    turns::answers chosen;
    std::vector<std::vector<std::string>> moves(wanted.size());
    formats::line_reader lines;
    const auto game_of = [&](std::size_t i) { return asked.heads[wanted[i]].game; };
    const auto write = [&](std::size_t i, std::string& out) {
      out += rules_.line(asked, wanted[i], moves[i] = rules_.names(asked, wanted[i]));
    };
    const auto read = [&](std::size_t i, std::string_view part, bool ends_line) {
      if (const auto line = lines.take(part, ends_line))
        chosen.push_back(formats::move_answered(*line, std::exchange(moves[i], {})));
    };
    const auto test_for = [&](std::size_t i) {
      return [legal = moves[i]](std::string_view line) { return formats::move_in(line, legal).has_value(); };
    };
    if (!wanted.empty()) program().ask({wanted.size(), game_of, write, read, test_for, is_charged});
    return chosen;
  }

  turns::answers recall_or_ask(const detail::turn_questions& asked) {
    if (memory_ == nullptr)
      memory_ =
          host().shared<all_remembered_moves>()->keep(identity_, std::make_shared<remembered_moves>(), 0);
    turns::answers chosen(asked.size);
    question_list distinct;
    std::unordered_map<std::string, std::size_t> unknown; // with their places in `distinct`
    std::vector<std::pair<std::size_t, std::size_t>> waiting;
    std::string key;
    std::shared_lock reading{memory_->mutex};
    for (std::uint32_t index = 0; index < asked.size; ++index) {
      write_position(key, asked, index);
      if (const auto known = memory_->moves.find(key); known != memory_->moves.end()) {
        chosen[index] = known->second;
        continue;
      }
      const auto [place, is_new] = unknown.try_emplace(key, distinct.size());
      if (is_new) distinct.push_back(index);
      waiting.emplace_back(index, place->second);
    }
    reading.unlock();
    if (distinct.empty()) return chosen;

    const turns::answers given = ask_about(asked, distinct);
    repeat_some(asked, distinct, given);
    for (const auto& [index, place] : waiting) chosen[index] = given[place];
    const std::lock_guard writing{memory_->mutex};
    for (const auto& [position, place] : unknown)
      if (memory_->bytes < limits::remembered_bytes_each &&
          memory_->moves.emplace(position, given[place]).second)
        memory_->bytes += position.size() + remembered_moves::bytes_beside_key;
    return chosen;
  }

  void repeat_some(const detail::turn_questions& asked, const question_list& answered,
                   const turns::answers& given) {
    const question_list picked = spots_.pick(answered.size());
    question_list again;
    for (const std::uint32_t place : picked) again.push_back(answered[place]);
    detail::turn_questions in_other_games = asked; // so that the game's number does not pass for purity
    for (const std::uint32_t index : again) ++in_other_games.heads[index].game;
    const turns::answers second = ask_about(in_other_games, again, false);
    for (std::size_t i = 0; i < again.size(); ++i) {
      if (second[i] == given[picked[i]]) continue;
      const std::vector<std::string> moves = rules_.names(asked, again[i]);
      throw changed_answer(in_quotes(moves[given[picked[i]]]), in_quotes(moves[second[i]]),
                           rules_.question(asked, again[i]));
    }
  }

  void on_exception() override {
    has_fouled_ = true;
    program_player::on_exception();
  }

  /// Tells the run's cache how large it has grown. After a foul its answers may be out of step, so they are
  /// dropped.
  void file_memory() {
    if (memory_ == nullptr) return;
    const auto all = host().shared<all_remembered_moves>();
    const std::lock_guard writing{memory_->mutex};
    all->forget(identity_);
    if (has_fouled_) memory_->moves.clear();
    if (!has_fouled_) all->keep(identity_, memory_, memory_->bytes);
  }

  rules_code rules_{seat().table};
  const std::string identity_ = identity_of_moves(seat());
  std::shared_ptr<remembered_moves> memory_;
  spot_picker spots_;
  bool has_fouled_ = false;
};

} // namespace

caf::actor spawn_turn_program(const seat_setup& seat) {
  return spawn_with_own_thread<turn_program>(seat.table->host, seat);
}

} // namespace dicegame::actors
