// What is shared between a result's JSON and its page.
#pragma once

#include "base/json.hpp"
#include "formats/figures.hpp"
#include "formats/stored/field.hpp"

namespace dicegame::formats {

/// Gives a match the rules of its stored [game] table. Throws bad_input.
using rules_finder = std::function<void(match& stored, value table)>;

/// Throws bad_input unless it is JSON of a size that can be read.
field parse_result(std::string_view stored);

/// Its players have no code, and without `find_rules` Pig and the race have their default rules. Its own
/// numbers for its matches keep each point's together; `match::id` is the stored one. Throws bad_input.
result read_result(const field& stored, const rules_finder& find_rules = {});

void add_rate(json_object& row, const rate& figures, bool simulated);
json_object& add_losses(json_object& row, const rate& losses);
json_object ranking_row_json(const ranking_row& row, bool simulated);

} // namespace dicegame::formats
