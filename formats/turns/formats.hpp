// A turn game in words, in records and on the report's page.
#pragma once

#include "base/json.hpp"
#include "formats/narration.hpp"
#include "formats/stored/field.hpp"
#include "formats/stored/record.hpp"
#include "games/turns/episode.hpp"

namespace dicegame::formats {

// board.cpp
/// A position's board, as paragraphs of whole lines that are safe for a terminal.
std::vector<std::string> paragraphs_of(const turns::scene& shown);
std::string board_text(const std::vector<std::string>& paragraphs);
/// A board's text, set in as the narration has it.
std::string indented(const std::string& board);

// board_json.cpp
json cell_json(const turns::board::cell& parts);
json board_json(const turns::board& drawn);
/// Its names and pieces have no text, which only a terminal needs.
turns::board read_board(const field& stored, std::size_t seats);

// narration.cpp
std::string narrate(const turns::event& event, const narrator& voice);
std::string verdict_of(const turns::event& last, const narrator& voice);

// prompt.cpp
/// What a terminal shows: the paragraphs of the board that have changed, the moves, and the question.
turns::dialogue dialogue_at(const turns::prompt& asked, const std::string& name);
terminal_prompt prompt_text(const turns::dialogue& shown);
terminal_prompt prompt_text(const turns::prompt& asked, const std::string& name);
choice choice_at(const turns::prompt& asked, const std::string& name);
/// Nothing if the line is not understood.
std::optional<human_answer> answer_in(const std::string& line, const turns::prompt& asked);

/// The move that a human means: by its name, with or without the spaces, by its numbers, or by a start that
/// only one name has.
std::optional<std::size_t> move_meant(const std::string& line, const std::vector<std::string>& moves);
bool means_quit(const std::string& line);

// bot_lines.cpp
/// Without a line end. `fields` and `moves` are what the rules show of that question.
std::string turn_question(const detail::turn_questions& asked, std::size_t index, const value& fields,
                          const std::vector<std::string>& moves);
/// The JSON that ends an `end` line, for a program that plays episodes.
std::string episode_line(const turns::episode& ended);
std::optional<detail::move_index> move_in(std::string_view line, const std::vector<std::string>& moves);
/// The same, but it throws foul.
detail::move_index move_answered(const std::string& line, const std::vector<std::string>& moves);

// policy_csv.cpp
std::string policy_header(const value& fields, const match& game);
std::string policy_row(int seat, const value& fields, const std::string& move, double figure);

// record.cpp
void add_to_header(json_object& header, const turns::rules& game, const std::vector<player>& players);
void read_from_header(const field& header, turns::rules& game, recorded_game& recorded);
json_object event_json(const turns::event& event);
turns::event read_event(const field& line, const turns::rules& game, std::size_t seats);
std::optional<replayed> ending_of(const turns::event& event);

// page.cpp
std::string summary_of(turns::event event, const narrator& voice);
void add_winner(json_object& page, const turns::event& last);

} // namespace dicegame::formats
