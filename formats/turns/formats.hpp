// A turn game in words, in records and on the report's page.
#pragma once

#include "formats/json.hpp"
#include "formats/narration.hpp"
#include "formats/stored/field.hpp"
#include "formats/stored/record.hpp"
#include "games/turns/batch.hpp"

#include <deque>

namespace dicegame::formats {

// narration.cpp
std::string narrate(const turns::event& event, const narrator& voice);

/// Of a game that has ended.
std::string verdict_of(const turns::event& end, const narrator& voice);

/// The move that a human means: by its name, with or without the spaces, or by a start that only one name
/// has.
std::optional<std::size_t> move_meant(const std::string& line, const std::vector<std::string>& moves);
bool means_quit(const std::string& line);
/// What follows a line that means neither.
std::string prompt_again(const std::string& prompt);

// bot_lines.cpp
/// Without a line end. `moves` are their names.
std::string turn_question(const turns::table_rules& rules, const detail::turn_questions& asked,
                          std::size_t index, const std::vector<std::string>& moves);
std::optional<detail::move_index> move_in(std::string_view line, const std::vector<std::string>& moves);
/// The same, but it throws foul.
detail::move_index move_answered(const std::string& line, const std::vector<std::string>& moves);

// policy_csv.cpp
std::string policy_header(const value& fields, aim judged_by);
std::string policy_row(int seat, const value& fields, const std::string& move, double worth);

// record.cpp
void add_to_header(json_object& header, const turns::rules& game, const std::vector<player>& players);
void read_rules(turns::rules& game, const field& header, std::size_t seats);
json_object event_json(const turns::event& event);

/// Runs the rules again beside a record's events, if it has their code.
class turn_rerun {
public:
  turn_rerun(const turns::rules& game, const recorded_game& recorded);

  /// Throws bad_input unless `line` is what can happen next, and run_failure if the rules crash or hang.
  turns::event check(const field& line);
  std::optional<replayed> ending() const { return ending_; }

private:
  struct table;

  std::size_t seats_;
  std::shared_ptr<table> table_; // null without the code. Rules that hang keep it alive
  std::optional<replayed> ending_;
};

inline turn_rerun start_rerun(const turns::rules& game, const recorded_game& recorded,
                              const field& /*header*/) {
  return {game, recorded};
}

// page.cpp
std::vector<json_object> page_steps(json_object& page, const turns::rules& game,
                                    const recorded_game& recorded, const std::vector<game_event>& events);
void add_ending(json_object& page, const turns::event& last, const narrator& voice);

} // namespace dicegame::formats
