// The files that users give in place of a scenario.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace dicegame::config {

/// For a file that is not TOML: what it is, and the command that takes it, if its start or its name tells.
std::optional<std::string> explain_other_file(const std::filesystem::path& file, std::string_view bytes);

/// The other way round: for a scenario that is given in place of a result or a record.
std::optional<std::string> explain_scenario(const std::filesystem::path& file, std::string_view bytes);

/// By its first bytes alone.
bool is_record(std::string_view bytes);

} // namespace dicegame::config
