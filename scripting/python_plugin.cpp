#include "scripting/python_plugin.hpp"

#include "scripting/python_rules.hpp"

#include <dicegame/error.hpp>
#include <dicegame/version.hpp>
#include <fmt/format.h>

#include <list>

namespace dicegame::scripting {
namespace {

detail::option_value preset_of(const std::string& kind, const document& preset) {
  if (kind == "bool") return preset.get<bool>();
  if (kind == "int") return preset.get<int>();
  if (kind == "float") return preset.get<double>();
  if (kind == "ints") return preset.get<std::vector<int>>();
  if (kind == "floats") return preset.get<std::vector<double>>();
  if (kind == "pairs") return preset.get<std::vector<std::pair<int, int>>>();
  return preset.get<std::string>();
}

detail::turn_game_entry entry_for(const document& game) {
  std::vector<detail::optional_member> members;
  for (const document& each : game.at("members")) members.push_back({each.get<std::string>(), true, true});
  for (const auto& slip : game.at("misspelt").items())
    members.push_back({slip.key(), false, true, slip.value()});
  std::vector<detail::option> options;
  for (const document& each : game.at("options"))
    options.push_back({each.at("name"), preset_of(each.at("kind"), each.at("default")), each.at("help"),
                       each.at("lowest"), each.at("highest"), each.at("choices")});
  return {.name = game.at("kind"),
          .summary = game.at("summary"),
          .seats = {game.at("seats").at(0), game.at("seats").at(1)},
          .state_bytes = limits::state_bytes,
          .move_bytes = limits::move_bytes,
          .has_choices = has_member(members, "moves"),
          .scores_points = game.at("scores_points"),
          .alone = game.at("alone"),
          .options = options,
          .marks_turns = has_member(members, "starts_turn"),
          .has_notes = has_member(members, "observe"),
          .has_payoffs = has_member(members, "payoffs"),
          .has_teams = has_member(members, "teams"),
          .has_secrets = has_member(members, "hide"),
          .can_guess = has_member(members, "guess"),
          .members = members};
}

/// Threads hand their workers back as they end, which may be after `main` has returned.
script& lasting_script(const std::filesystem::path& file) {
  static std::mutex mutex;
  static auto* const all = new std::list<script>;
  const std::lock_guard lock{mutex};
  return all->emplace_back(std::filesystem::absolute(file).lexically_normal());
}

} // namespace

code_version add_python_games(registry& all, const std::filesystem::path& file) {
  script& source = lasting_script(file);
  try {
    worker::of(source).load();
  } catch (const turns::rules_lost& fault) {
    throw bad_input{std::string{"it "} + fault.what()};
  }
  if (const std::string version = source.description.at("version"); version != DICEGAME_VERSION)
    throw bad_input{fmt::format("Python found the package dicegame {}, and this program is {}; install the "
                                "same version of both",
                                version, DICEGAME_VERSION)};
  for (const document& game : source.description.at("games"))
    turns::add_runtime_game(all, entry_for(game), std::bind_front(make_python_rules, std::ref(source)));
  return {file, source.contents, source.contents};
}

} // namespace dicegame::scripting
