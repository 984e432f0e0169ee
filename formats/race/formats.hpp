// The race in words, in records and on the report's page.
#pragma once

#include "formats/json.hpp"
#include "formats/narration.hpp"
#include "formats/stored/field.hpp"
#include "formats/stored/record.hpp"
#include "games/race/die.hpp"
#include "games/race/running_order.hpp"

namespace dicegame::formats {

// narration.cpp
std::string narrate(const race::event& event, const narrator& voice);

// record.cpp
void add_to_header(json_object& header, const race::rules& game, const std::vector<player>& players);
void read_rules(race::rules& game, const field& header, std::size_t seats);
json_object event_json(const race::event& event);

/// Runs the rules again beside a record's events.
class race_rerun {
public:
  race_rerun(const race::rules& game, const recorded_game& recorded, const field& header);

  /// Throws bad_input unless `line` is what can happen next.
  race::event check(const field& line);
  std::optional<replayed> ending() const { return ending_; }

private:
  struct seeded_die {
    int kind; // of `dice_`
    dice source;
  };

  race::threw next_throw(const race::threw& recorded);

  race::rules rules_;
  race::running_order order_;
  std::vector<race::die> dice_;
  std::vector<std::optional<seeded_die>> die_of_; // none for a custom player, whose throws are trusted
  bool has_begun_ = false;
  std::optional<replayed> ending_;
};

inline race_rerun start_rerun(const race::rules& game, const recorded_game& recorded, const field& header) {
  return {game, recorded, header};
}

// page.cpp
std::vector<json_object> page_steps(json_object& page, const race::rules& game, const recorded_game& recorded,
                                    const std::vector<game_event>& events);
void add_ending(json_object& page, const race::event& last, const narrator& voice);

} // namespace dicegame::formats
