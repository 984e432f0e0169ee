#include "games/turns/notes.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace dicegame::turns {
namespace {

/// By a measure of our own, or by another column of --table games.
bool is_taken(const std::string& name) {
  return !measure{name}.is_note() || name == measure::team_points().name || name == "match" ||
         name == "game" || name == "name" || name == "seat" || name == "win";
}

} // namespace

void require_fit_names(std::span<const measure> notes) {
  note_sheet names{1, 0};
  for (const measure& each : notes) names.column_for(each.name, each.is_of_table());
}

note_sums note_sheet::take(std::size_t lane) {
  note_sums all;
  for (column& each : columns)
    for (int seat = 0; int& sum : sums_in(each, lane))
      all[{each.name, each.is_of_table ? measure::table : seat++}] = std::exchange(sum, 0);
  return all;
}

detail::note_book::column& note_sheet::add_column(std::string_view name, bool is_of_table) {
  const auto require = [&](bool holds, const std::string& otherwise) {
    if (!holds) throw detail::broken_rule{fmt::format("took the note {}, {}", in_quotes(name), otherwise)};
  };
  require(!trimmed(name).empty() && name.size() <= limits::note_name_bytes && printable(name) == name,
          fmt::format("but a name is 1 to {} bytes of plain text; rename it", limits::note_name_bytes));
  require(!is_taken(std::string{name}), "but results use that name themselves; rename it");
  if (std::ranges::count(columns, name, &column::name) > 0)
    throw clashing_notes{fmt::format(
        "took the note {} both for a seat and for the table; give the two different names", in_quotes(name))};
  if (columns.size() == limits::note_names)
    throw clashing_notes{
        fmt::format("took notes of more than the limit of {} names; put a number in a note's amount, "
                    "and not in its name",
                    limits::note_names)};
  return columns.emplace_back(column{std::string{name}, is_of_table, std::vector<int>(lanes_ * seats)});
}

} // namespace dicegame::turns
