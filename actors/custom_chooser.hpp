#pragma once

#include "actors/custom_actor.hpp"

namespace dicegame::actors {

/// The adapter for a user's actor that chooses moves. It gathers an answer for each question, in any order.
class custom_chooser : public custom_actor_adapter {
public:
  custom_chooser(caf::actor_config& config, const seat_setup& seat)
      : custom_actor_adapter(config, seat, limits::batch) {}

protected:
  /// Passes the questions on, together or one by one.
  template <class Batch>
  void ask(Batch batch) {
    open_.clear();
    for (const auto& each : batch.questions) open_.emplace_back(each.game);
    oldest_open_ = 0;
    owes(open_count_ = open_.size());
    if (takes_batches()) return pass_on(std::move(batch));
    for (const auto& each : batch.questions) pass_on(each);
  }

  /// `note(index, move)` keeps an answer, or throws foul.
  void take_answer(std::uint64_t game, auto move, auto note) {
    const std::size_t index = index_of(game);
    note(index, move);
    close(index);
  }

  void take_answers(const auto& moves, auto note) {
    require_all_open(moves.size());
    for (std::size_t index = 0; index < moves.size(); ++index) {
      note(index, moves[index]);
      close(index);
    }
  }

  virtual posed_question question_at(std::size_t index) const = 0;
  /// Called once every question has its answer.
  virtual void reply() = 0;

private:
  posed_question open_question() const final {
    return open_count_ == 0 ? posed_question{} : question_at(oldest_open_);
  }
  std::size_t index_of(std::uint64_t game) const;
  void require_all_open(std::size_t answers) const;
  void close(std::size_t index);

  std::vector<std::optional<std::uint64_t>> open_; // each question's game, until it is answered
  std::size_t open_count_ = 0;
  std::size_t oldest_open_ = 0;
};

} // namespace dicegame::actors
