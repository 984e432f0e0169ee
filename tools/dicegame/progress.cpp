#include "tools/dicegame/progress.hpp"

#include "base/text.hpp"
#include "tools/dicegame/output.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>

namespace dicegame::cli {

progress::progress(std::uint64_t matches, bool is_wanted)
    : matches_(static_cast<double>(matches)), is_shown_(is_wanted && isatty(STDERR_FILENO) == 1) {}

void progress::show(const actors::ledger& accounts) {
  constexpr double quiet_seconds = 0.3; // a short run needs none
  if (!is_shown_) return;
  const actors::ledger::totals now = accounts.progress();
  if (!done_at_start_) done_at_start_ = now.matches_done;
  const std::chrono::duration<double> spent = clock::now() - start_;
  if (spent.count() < quiet_seconds) return;

  std::string line = fmt::format("{:.0f}%", std::floor(100 * now.matches_done / matches_));
  if (const double gained = now.matches_done - *done_at_start_; gained > 0)
    line += fmt::format(", {} games a second, {} left",
                        grouped(std::llround(static_cast<double>(now.games_played) / spent.count())),
                        spoken_duration(std::chrono::duration<double>{
                            std::ceil(spent.count() * (matches_ - now.matches_done) / gained)}));
  show_status(line);
}

} // namespace dicegame::cli
