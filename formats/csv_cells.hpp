// The cells and lines of a CSV, which is RFC 4180, made safe for spreadsheets and terminals.
#pragma once

#include "games/match.hpp"

namespace dicegame::formats {

using cells = std::vector<std::string>;

/// A cell for a user's text, which a spreadsheet will not take for a formula.
std::string csv_text(std::string_view text);
/// A number stays one, and a list is written as in TOML.
std::string csv_value(const value& setting);

std::string csv_line(const cells& row);

/// The swept paths follow `columns`. Those that only some results have are `more`, and come last, so that the
/// others keep their places.
std::string csv_header(cells columns, const plan& planned, const cells& more = {});
/// The value of each swept path.
void add_parameters(cells& row, const value& parameters, const plan& planned);

} // namespace dicegame::formats
