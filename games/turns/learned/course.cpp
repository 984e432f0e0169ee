#include "games/turns/learned/course.hpp"

namespace dicegame::turns {
namespace {

constexpr double first_rate = 2e-3; // of Adam; it falls evenly towards 0

// It keeps this share of all the lessons that there will be, within these bounds.
constexpr double share_kept = 0.05;
constexpr double fewest_kept = 5'000;
constexpr double most_kept = 100'000;

// A lesson that cost much to find is taught more often, but many more passes than these do harm.
constexpr double work_for_a_pass = 8'000;
constexpr double fewest_passes = 2;
constexpr double most_passes = 30;

std::uint64_t work_of_teaching(std::size_t inputs) {
  return 600 + 14 * inputs;
}

} // namespace

course::course(const game_model& model, const state_set& samples, float scale, detail::random_stream luck)
    : trainer_(model, samples, scale, luck.branch(0)), luck_(luck.branch(1)), kept_(model) {
  trainer_.fold_into(network);
}

void course::take(lessons& fresh) {
  for (std::size_t i = 0; i < fresh.size(); ++i)
    kept_.add(fresh.position(i), fresh.mover(i), fresh.target(i));
  fresh_ += fresh.size();
  taken_ += fresh.size();
  fresh.keep_latest(0);
}

void course::teach(double done, double work_of_lesson) {
  if (fresh_ == 0) return;
  for (std::size_t i = kept_.size() - fresh_; i < kept_.size(); ++i)
    trainer_.meet(kept_.position(i), kept_.mover(i));
  const double lessons_in_all = static_cast<double>(taken_) / done;
  kept_.keep_latest(
      static_cast<std::size_t>(std::clamp(share_kept * lessons_in_all, fewest_kept, most_kept)));

  const double passes = std::clamp(work_of_lesson / work_for_a_pass, fewest_passes, most_passes);
  const auto rate = static_cast<float>(first_rate * std::max(0.01, 1 - done));
  for (auto left = static_cast<std::size_t>(passes * static_cast<double>(std::exchange(fresh_, 0))); left > 0;
       --left) {
    const std::size_t i = luck_.below(kept_.size());
    work_ += work_of_teaching(trainer_.teach(kept_.position(i), kept_.mover(i), kept_.target(i), rate));
  }
  trainer_.fold_into(network);
  work_ += network.weights();
}

} // namespace dicegame::turns
