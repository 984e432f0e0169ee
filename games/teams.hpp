#pragma once

#include <dicegame/detail/turn_game.hpp>

#include <bit>
#include <cstddef>
#include <vector>

namespace dicegame {

/// Which seats play together. A seat without partners is a team of its own, and a team's first seat is its
/// *captain*. A set of seats is a bit for each.
class team_sheet {
public:
  /// Everyone plays for themselves.
  team_sheet() = default;
  /// Seats with the same label are partners, unless it is below 0.
  explicit team_sheet(const std::vector<int>& labels);

  bool has_partners() const { return non_captains_ != 0; }
  std::size_t count_at(std::size_t seats) const { return seats - std::popcount(non_captains_); }
  int captain_of(int seat) const { return has_partners() ? captains_[seat] : seat; }
  /// The seats of each team, or nothing if no one has a partner.
  std::vector<std::vector<int>> lists() const;

  unsigned with_partners(unsigned seats) const;
  /// How many teams have their captain among those seats.
  int count_among(unsigned seats) const { return std::popcount(seats & ~non_captains_); }
  /// In `parts_of_win`. The `winners` must be whole teams.
  int parts_won_by(int seat, unsigned winners) const {
    const int has_won = static_cast<int>(winners >> seat & 1);
    const bool is_shared = (winners & (winners - 1)) != 0;
    return has_won * (is_shared ? detail::parts_of_win / count_among(winners) : detail::parts_of_win);
  }

private:
  std::vector<int> captains_; // by seat
  unsigned non_captains_ = 0;
};

} // namespace dicegame
