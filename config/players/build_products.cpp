#include "config/players/build_products.hpp"

#include "base/text.hpp"
#include "config/toml/key_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace dicegame::config {
namespace {

/// The program's file if the build names it. Otherwise all that is known is how the program is started.
std::string product_of(const player_settings& plays, const std::filesystem::path& directory) {
  const program& bot = *plays.command;
  const std::filesystem::path started = (directory / bot.command.front()).lexically_normal();
  const auto names_it = [&](const std::string& word) {
    return (directory / word).lexically_normal() == started;
  };
  const bool is_from_path = bot.command.front().find('/') == std::string::npos;
  if (!is_from_path && std::any_of(bot.build.begin() + 1, bot.build.end(), names_it)) return started;
  return fmt::format("{} {} {}", directory.string(), bot.command, to_toml(plays.options));
}

} // namespace

void build_products::claim(const std::string& name, const player_settings& plays, const value& entry,
                           error_list& errors) {
  if (!plays.command || has_reported_) return;
  const program& bot = *plays.command;
  if (bot.build.empty() || bot.command.empty() || uses_scratch(bot.directory) ||
      std::ranges::any_of(bot.build, uses_scratch))
    return;
  const std::filesystem::path directory = (bot.folder / bot.directory / "").lexically_normal();
  const builder claimant{name, fmt::format("{} {}", directory.string(), bot.build)};
  const builder& first = builders_.try_emplace(product_of(plays, directory), claimant).first->second;
  if (first.build == claimant.build) return;
  has_reported_ = true;
  errors.add(
      place_of(entry, "build"),
      fmt::format("{} would overwrite each other's program, since both run {}; give each its own folder "
                  R"(with {{scratch}}, as in build = ["cc", "{{file}}", "-o", "{{scratch}}/bot"] and )"
                  R"(command = ["{{scratch}}/bot"])",
                  first.name == name ? "the builds of " + in_quotes(name)
                                     : "the builds of " + in_quotes(first.name) + " and " + in_quotes(name),
                  in_quotes(fmt::to_string(fmt::join(bot.command, " ")))));
}

} // namespace dicegame::config
