// Stored checkpoints depend on every byte that is hashed here.
#include "games/match_key.hpp"

namespace dicegame {
namespace {

std::filesystem::file_time_type written_at(const std::filesystem::path& file) {
  std::error_code absent;
  return std::filesystem::is_regular_file(file, absent) ? std::filesystem::last_write_time(file, absent)
                                                        : std::filesystem::file_time_type{};
}

// Where a player sits, and how much time and memory it may take, change no game.
std::string settings_of(const player_settings& plays, std::optional<fingerprint> code) {
  value settings =
      value::table{{"strategy", plays.strategy}, {"options", plays.options}, {"pace", plays.pace}};
  if (code) settings.set("code", to_hex(*code));
  if (plays.time_budget) settings.set("time_budget", std::int64_t{plays.time_budget->count()});
  if (plays.command) {
    settings.set("command", value::list(plays.command->command.begin(), plays.command->command.end()));
    settings.set("pure", plays.pure);
    settings.set("results", plays.command->results);
    const program& bot = *plays.command;
    if (!bot.function.empty()) settings.set("function", bot.function);
    if (!bot.build.empty()) settings.set("build", value::list(bot.build.begin(), bot.build.end()));
    if (!bot.directory.empty()) settings.set("directory", bot.directory);
    if (bot.lenient) settings.set("lenient", true);
  }
  return to_toml_document(settings);
}

// A word may also hold names, as --model=weights.bin and sh -c "cd ann && python3 bot.py 2>log" do.
void add_files_in(const std::string& word, std::filesystem::path folder,
                  std::vector<std::filesystem::path>& files) {
  files.push_back(folder / word);
  std::string before;
  for (std::size_t at = 0, end = 0; at < word.size(); at = end + 1) {
    end = std::min(word.find_first_of(" \t\n=;'\"|&<>()", at), word.size());
    const std::string part = word.substr(at, end - at);
    if (before == "cd" && !part.empty()) folder /= part;
    if (before != ">" && !part.empty() && part != word) files.push_back(folder / part);
    if (word[end] == '>' || !part.empty()) before = word[end] == '>' ? ">" : part;
  }
}

} // namespace

std::vector<std::filesystem::path> files_of(const player_settings& plays) {
  if (!plays.command)
    return plays.origin.file.empty() ? std::vector<std::filesystem::path>{} : std::vector{plays.origin.file};
  const program& bot = *plays.command;
  std::vector<std::filesystem::path> files;
  for (const auto* words : {&bot.command, &bot.build})
    for (const std::string& word : *words) add_files_in(word, bot.folder / bot.directory, files);
  if (!bot.build.empty()) std::erase_if(files, std::not_fn(is_source)); // the rest may be what it makes
  const std::filesystem::path own = bot.folder / bot.file;
  if (!bot.file.empty()) files.insert(files.begin(), own);
  for (const std::filesystem::path& source : bot.sources)
    if (source != own.lexically_normal()) files.push_back(source);
  return files;
}

match_key match_keys::of(const match& game) {
  const value rules = describe_game(game.rules);
  match_key key{fingerprint_of(to_toml_document(rules) + to_hex(game.seed) + name_of(game.order)),
                fingerprint_of_nothing};
  if (const auto code = facts_of(game.rules).origin.contents) key.players = fingerprint_of(to_hex(*code));
  if (game.until_clear) key.players = fingerprint_of("until clear", key.players);
  const player_settings* described = nullptr;
  std::string settings;
  for (const auto& [name, plays] : game.players) {
    if (std::exchange(described, plays.get()) != plays.get()) settings = to_hex(of(*plays));
    key = {fingerprint_of(to_toml(name), key.table), fingerprint_of(settings, key.players)};
  }
  return key;
}

fingerprint match_keys::of(const player_settings& plays) {
  return fingerprint_of(settings_of(plays, code_of(plays)));
}

std::optional<fingerprint> match_keys::code_of(const player_settings& plays) {
  if (!plays.command) return plays.origin.contents;
  fingerprint all = fingerprint_of_nothing;
  for (const std::filesystem::path& file : files_of(plays)) {
    const auto [known, is_new] = files_.try_emplace(file);
    if (is_new) known->second = {written_at(file), fingerprint_of_file(file)};
    if (known->second.contents) all = fingerprint_of(to_hex(*known->second.contents), all);
  }
  return all;
}

std::optional<std::filesystem::path> match_keys::outdated_file() const {
  for (const auto& [file, as_read] : files_)
    if (written_at(file) != as_read.written) return file;
  return std::nullopt;
}

} // namespace dicegame
