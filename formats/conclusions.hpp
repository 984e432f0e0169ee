// Who leads, what is too close to call, which point is best and who beats whom. Each is decided here, and the
// text and the page only show it. A tournament's order comes from games/statistics.hpp.
#pragma once

#include "formats/figures.hpp"

#include <span>

namespace dicegame::formats {

// Each gives a sentence, or nothing if there is nothing to say.
std::string who_leads(const match& game, const match_result& played_match);
std::string who_won(const match& game, const tally& of_one_game);
std::string who_leads(std::span<const ranking_row> rows, bool simulated);

/// How a ranking treats forfeits, in words for its readers.
inline constexpr const char* ranking_note =
    "Players who never forfeited are ranked as if those who did had not entered: every match with one of "
    "those is left out of their means. Players who forfeited rank last, by their own mean with each forfeit "
    "as 0.";

/// Whether to say that its lead over the next is in doubt. One that forfeited every match has no lead.
bool is_close_call(const ranking_row& row);

/// How one player did in its matches with another.
struct meeting {
  /// At tables of two, its win rate. At larger ones, its share of the games that either won, with no
  /// interval.
  rate share = {};
  std::uint64_t forfeits = 0;                      // by this player
  std::optional<std::uint64_t> match_to_show = {}; // the one with `forfeit`, or else their first
  std::string forfeit = {};                        // the first by either player, in words
};

/// A grid of the best `size` players in one point's ranking: how each row did against each column. As in the
/// ranking, a match with an offender does not count between two other players.
std::vector<std::vector<meeting>> who_beats_whom(const result& played, std::span<const ranking_row> rows,
                                                 std::size_t size);

/// The points of a sweep that were begun. A result without a sweep has one.
class sweep_points {
public:
  struct point {
    std::uint64_t first_match;
    std::span<const ranking_row> ranking; // in a tournament
  };

  /// Greater is better: first to lose seldom, and then the figure that the points are judged by.
  using merit = std::pair<double, double>;

  /// One player at each point.
  struct showing {
    std::vector<rate> rates;
    std::vector<rate> losses; // where it aims at fewest turns
    std::vector<std::optional<merit>> merits = {};
    std::optional<std::size_t> best = {}; // none if they are all level
    std::size_t overlapping = 0;          // other points, whose intervals reach the best's
  };

  explicit sweep_points(const result& played);
  sweep_points(const sweep_points&) = delete;

  /// By name: of everyone, or of `only` that player.
  std::map<std::string, showing> showings(const std::optional<std::string>& only = {}) const;

  // In words: which point is best for that player, and any doubt about that.
  std::string verdict(const std::string& name, const showing& player) const;
  static std::string doubt(const showing& player);

  // What `costs` are called, and the aim to pass to `figure_text` for them.
  std::string cost_name() const;
  aim cost_unit() const;

  std::vector<point> points;
  std::vector<rate> costs;     // of each point, if the best is the shortest or the fairest
  std::string focus;           // the first player whose options are swept, or else the scenario's first
  aim judged_by = aim::to_win; // whether a showing has win rates or means

private:
  void judge(showing& player) const;

  const result& played_;
  std::vector<ranking_row> ranking_;
};

} // namespace dicegame::formats
