// What is shared between a result's JSON and its page.
#pragma once

#include "formats/figures.hpp"
#include "formats/json.hpp"
#include "formats/stored/field.hpp"

namespace dicegame::formats {

/// All that conclusions are drawn from. Its matches have their game's default rules, and their players only
/// names. Its own numbers for them keep each point's together; `match::id` is the stored one. Throws
/// bad_input.
result read_result(const field& stored);

void add_rate(json_object& row, const rate& figures, bool simulated);
json_object ranking_row_json(const ranking_row& row, bool simulated);

} // namespace dicegame::formats
