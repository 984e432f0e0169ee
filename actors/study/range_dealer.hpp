#pragma once

#include "actors/study/ledger.hpp"

#include <deque>
#include <set>

namespace dicegame::actors {

/// A match in which a player keeps state or is on the clock. It is played from its start, at one table.
bool needs_one_table(const match& game);

/// Decides which games each table plays next. It makes matches as they are needed, and keeps only the open
/// ones.
class range_dealer {
public:
  static constexpr int here = -1; // in place of a node's number

  struct table_id {
    int node = here;
    int number = 0;

    bool operator==(const table_id&) const = default;
    bool operator<(const table_id& other) const {
      return std::pair{node, number} < std::pair{other.node, other.number};
    }
  };

  struct dealt_range {
    std::shared_ptr<const match> game;
    game_range games;
    std::size_t lanes = 1;
  };

  struct setup {
    std::function<match(std::uint64_t)> match_at;
    std::uint64_t first_match = 0;
    std::uint64_t end_match = 1;
    std::optional<std::size_t> batch = {};
    bool leaves_all_to_nodes = false; // but for the matches that only this process can referee
  };

  range_dealer(setup given, ledger& accounts)
      : setup_(std::move(given)), accounts_(accounts), next_match_(setup_.first_match) {}

  /// `tables` is how many there are in all.
  std::optional<dealt_range> next(table_id table, std::size_t tables);

  // Each range comes back in one of these three ways.
  void played(const dealt_range& dealt, double seconds);
  void lost(const dealt_range& dealt);
  void refused(const dealt_range& dealt, int node);

  /// Deals no more of that match.
  void drop(std::uint64_t id) { open_.erase(id); }

  bool is_done() const { return open_.empty() && next_match_ == setup_.end_match; }

private:
  struct open_match {
    std::shared_ptr<const match> game;
    std::size_t lanes;
    bool at_one_table;
    bool only_here;
    std::uint64_t range_size;
    game_range undealt;
    std::deque<game_range> returned = {};
    std::size_t ranges_out = 0;
    std::optional<table_id> owner = {}; // if it is at one table
    std::set<int> refused_by = {};

    bool has_games() const { return undealt.count > 0 || !returned.empty(); }
  };

  open_match* choose(table_id table, std::size_t tables);
  bool has_room_for_match(std::size_t tables) const;
  bool is_far_ahead(const open_match& open) const;
  open_match* open_next();
  bool suits(const open_match& open, table_id table) const;
  game_range cut(open_match& open, std::size_t tables) const;

  setup setup_;
  ledger& accounts_;
  std::uint64_t next_match_;
  std::map<std::uint64_t, open_match> open_;
  std::map<table_id, std::uint64_t> last_match_at_;
};

} // namespace dicegame::actors
