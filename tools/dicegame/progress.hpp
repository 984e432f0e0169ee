// How far a run has come, at the foot of standard error if that is a terminal.
#pragma once

#include "actors/study/ledger.hpp"

namespace dicegame::cli {

/// Shows the long tasks, and the study that is being followed. Call it often, and on one thread.
void show_progress();

/// Follows a study's rate and time left, for as long as it lives.
class study_progress {
public:
  explicit study_progress(std::uint64_t matches) : matches_(static_cast<double>(matches)) {}
  ~study_progress();
  study_progress(const study_progress&) = delete;
  study_progress& operator=(const study_progress&) = delete;

  void note(const actors::ledger& accounts);

private:
  double matches_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::optional<double> done_at_start_;
};

} // namespace dicegame::cli
