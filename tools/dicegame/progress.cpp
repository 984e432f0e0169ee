#include "tools/dicegame/progress.hpp"

#include "base/long_task.hpp"
#include "base/text.hpp"
#include "tools/dicegame/output.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <cmath>

namespace dicegame::cli {

namespace {

constexpr std::chrono::milliseconds quiet_time{300}; // short work needs no progress

std::string of_study;

} // namespace

void show_progress() {
  if (isatty(STDERR_FILENO) != 1) return;
  std::vector<std::string> parts = long_task::running_since(std::chrono::steady_clock::now() - quiet_time);
  if (!of_study.empty()) parts.insert(parts.begin(), of_study);
  show_status(fmt::to_string(fmt::join(parts, "; ")));
}

study_progress::~study_progress() {
  of_study.clear();
}

void study_progress::note(const actors::ledger& accounts) {
  const actors::ledger::totals now = accounts.progress();
  if (!done_at_start_) done_at_start_ = now.matches_done;
  const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start_;
  if (spent < quiet_time) return;

  std::string line = fmt::format("{:.0f}%", std::floor(100 * now.matches_done / matches_));
  if (const double gained = now.matches_done - *done_at_start_; gained > 0)
    line += fmt::format(", {} games a second, {} left",
                        grouped(std::llround(static_cast<double>(now.games_played) / spent.count())),
                        spoken_duration(std::chrono::duration<double>{
                            std::ceil(spent.count() * (matches_ - now.matches_done) / gained)}));
  of_study = line;
}

} // namespace dicegame::cli
