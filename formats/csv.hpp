// RFC 4180, made safe for spreadsheets and terminals.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dicegame::formats {

/// A cell for a user's text, which a spreadsheet will not take for a formula.
std::string csv_text(std::string_view text);

std::string csv_line(const std::vector<std::string>& cells);

} // namespace dicegame::formats
