#pragma once

#include "actors/study/ledger.hpp"

namespace dicegame::cli {

/// A study's rate and time left, if standard error is a terminal.
class progress {
public:
  progress(std::uint64_t matches, bool is_wanted);

  void show(const actors::ledger& accounts);

private:
  using clock = std::chrono::steady_clock;

  double matches_;
  bool is_shown_;
  clock::time_point start_ = clock::now();
  std::optional<double> done_at_start_;
};

} // namespace dicegame::cli
