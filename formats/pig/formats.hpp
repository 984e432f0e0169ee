// Pig in words, in records and on the report's page.
#pragma once

#include "formats/json.hpp"
#include "formats/narration.hpp"
#include "formats/stored/field.hpp"
#include "formats/stored/record.hpp"
#include "games/pig/batch.hpp"
#include "games/pig/exact/solver.hpp"

namespace dicegame::formats {

// narration.cpp
std::string narrate(const pig::event& event, const narrator& voice);

std::string pig_prompt(const std::string& name, int score, int turn_total, const std::string& hint);
std::string pig_hint(double if_rolling, double if_holding);
std::optional<pig::typed_move> understood(const std::string& line);
inline constexpr const char* not_understood = "  Please enter one of the given inputs.\n";

// record.cpp
void add_to_header(json_object& header, const pig::rules& game, const std::vector<player>& players);
void read_rules(pig::rules& game, const field& header, std::size_t seats);
json_object event_json(const pig::event& event);

/// Runs the rules again beside a record's events.
class pig_rerun {
public:
  /// `game` must outlive it.
  pig_rerun(const pig::rules& game, const recorded_game& recorded, const field& header);

  /// Throws bad_input unless `line` is what can happen next.
  pig::event check(const field& line);
  std::optional<replayed> ending() const { return ending_; }

private:
  pig::event by_the_rules(const pig::event& recorded);
  bool is_human(int player) const { return (humans_ >> player & 1) != 0; }

  const pig::rules& rules_;
  std::size_t seats_;
  std::uint32_t humans_;
  pig::batch table_;
  std::optional<replayed> ending_;
};

inline pig_rerun start_rerun(const pig::rules& game, const recorded_game& recorded, const field& header) {
  return {game, recorded, header};
}

// page.cpp
std::vector<json_object> page_steps(json_object& page, const pig::rules& game, const recorded_game& recorded,
                                    const std::vector<game_event>& events);
void add_ending(json_object& page, const pig::event& last, const narrator& voice);
json policy_json(const std::string& name, const std::string& heading, const pig::policy& moves);

// policy_csv.cpp
/// The move of players[mover] in `solved`, and its win chance, in every position.
void write_policy_csv(const pig::evaluation& solved, const pig::policy& moves, int mover, int seats,
                      const sink& out);

} // namespace dicegame::formats
