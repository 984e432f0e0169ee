#include "formats/csv_cells.hpp"
#include "formats/figures.hpp"
#include "formats/turns/formats.hpp"

namespace dicegame::formats {

std::string policy_header(const value& fields, const match& game) {
  constexpr std::array worths{"win_chance", "further_points", "further_turns", "payoff"};
  cells row{"seat"};
  for (const member& each : *fields.as<value::table>()) row.push_back(csv_text(each.key));
  row.insert(row.end(),
             {"move", facts_of(game.rules).has_secrets ? "chance"
                                                       : worths[static_cast<std::size_t>(game.judged_by())]});
  return csv_line(row);
}

std::string policy_row(int seat, const value& fields, const std::string& move, double figure) {
  cells row{std::to_string(seat)};
  for (const member& each : *fields.as<value::table>()) row.push_back(csv_value(each.content));
  row.insert(row.end(), {csv_text(move), stored_decimals(figure)});
  return csv_line(row);
}

} // namespace dicegame::formats
