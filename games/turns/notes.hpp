#pragma once

#include "games/measure.hpp"

#include <dicegame/game/counting.hpp>

#include <map>

namespace dicegame::turns {

/// A sum for each note. A measure's player is a seat here.
using note_sums = std::map<measure, int>;

/// Names that are too many, or have two kinds of owner. They may come from different games, so no one game is
/// to blame.
struct clashing_notes : detail::broken_rule {
  using broken_rule::broken_rule;
};

/// Throws as a `note_sheet` would. Each sheet sees only some games or positions, so their sum needs this too.
void require_fit_names(std::span<const measure> notes);

/// A note book that checks each new name, and throws broken_rule for one that is unfit or too many.
class note_sheet final : public detail::note_book {
public:
  note_sheet(std::size_t seat_count, std::size_t lanes)
      : note_book(static_cast<int>(seat_count)), lanes_(lanes) {}

  /// The sums of that column in that lane: one for each seat, or the table's alone.
  std::span<int> sums_in(column& noted, std::size_t lane) const {
    return std::span{noted.sums}.subspan(lane * seats, noted.is_of_table ? 1 : seats);
  }

  /// Leaves that lane at 0.
  note_sums take(std::size_t lane);

private:
  column& add_column(std::string_view name, bool is_of_table) override;

  std::size_t lanes_;
};

} // namespace dicegame::turns
