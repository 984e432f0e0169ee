#include "formats/csv_cells.hpp"
#include "formats/pig/formats.hpp"
#include "formats/results.hpp"

#include <fmt/format.h>

namespace dicegame::formats {
namespace {

std::string move_name(double hold_chance) {
  if (hold_chance == 0) return "roll";
  return hold_chance == 1 ? "hold" : fmt::format("hold:{}", hold_chance);
}

} // namespace

void write_policy_csv(const pig::evaluation& solved, const pig::policy& moves, int mover, int seats,
                      const sink& out) {
  out(csv_line({"own", "other", "turn", "move", "win_chance"}));
  const int other_scores = seats == 1 ? 1 : moves.goal();
  for (int own = 0; own < moves.goal(); ++own)
    for (int other = 0; other < other_scores; ++other) {
      fmt::memory_buffer lines;
      int turn = 0;
      for (const auto [if_rolling, if_holding] : solved.choices(mover, own, other)) {
        const double holds = moves.hold_chance(own, other, turn);
        fmt::format_to(fmt::appender(lines), "{},{},{},{},{:.12f}\r\n", own, other, turn++, move_name(holds),
                       holds * if_holding + (1 - holds) * if_rolling);
      }
      out({lines.data(), lines.size()});
    }
}

} // namespace dicegame::formats
