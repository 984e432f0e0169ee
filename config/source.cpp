// Where scenarios come from: files, text, and the commands that need neither.
#include "base/files.hpp"
#include "base/program.hpp"
#include "base/text.hpp"
#include "config/other_files.hpp"
#include "config/players/guests.hpp"
#include "config/players/strategy_keys.hpp"
#include "config/scenario.hpp"
#include "config/toml/key_reader.hpp"
#include "config/toml/parser.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

namespace dicegame::config {
namespace {

namespace fs = std::filesystem;

fs::path absolute_folder(const fs::path& folder) {
  std::error_code no_current_folder;
  const fs::path whole = fs::absolute(folder.empty() ? "." : folder, no_current_folder);
  return whole.filename() == "." ? whole.parent_path() : whole;
}

value at(const place& where, value content) {
  content.where = where;
  return content;
}

source scenario_of(const std::string& kind, value::list players) {
  const place command = place_named("dicegame");
  value tree = at(command, {});
  tree.set("game", at(command, {})).set("kind", at(command, kind));
  tree.set("player", at(command, std::move(players)));
  return {std::move(tree), absolute_folder("")};
}

// At commas, but not those of a list or in quotes.
std::vector<std::string> split_options(std::string_view text) {
  std::vector<std::string> options(1);
  int depth = 0;
  bool is_quoted = false;
  for (const char c : text) {
    if (c == '"') is_quoted = !is_quoted;
    if (!is_quoted) depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
    if (c == ',' && depth == 0 && !is_quoted)
      options.emplace_back();
    else
      options.back() += c;
  }
  return options;
}

value entry_for(std::string_view argument, error_list& errors) {
  const place where = place_named("player " + in_quotes(argument));
  require_utf8(argument, where);
  const std::size_t colon = argument.find(':');
  value entry = at(where, {});
  const std::string head{argument.substr(0, colon)};
  const bool is_script = language_of(head).has_value();
  entry.set(is_script ? "file" : "strategy", at(where, head));
  const bool has_options = colon != std::string_view::npos;
  for (const std::string& option :
       has_options ? split_options(argument.substr(colon + 1)) : std::vector<std::string>{}) {
    const std::size_t equals = option.find('=');
    const bool has_key = equals != std::string::npos;
    if (!has_key && is_script)
      errors.add(where, "a file's options need their keys; write FILE:KEY=VALUE, such as pure=true");
    const std::string key{has_key ? trimmed(std::string_view{option}.substr(0, equals)) : first_option_key};
    const std::string_view text = trimmed(std::string_view{option}.substr(has_key ? equals + 1 : 0));
    if (text.empty() || entry.find(key) != nullptr)
      errors.add(where,
                 "an option is empty or given twice; write STRATEGY:VALUE or STRATEGY:KEY=VALUE,KEY=VALUE");
    entry.set(key, parse_flag_value(text, where));
  }
  if (is_script && entry.find("function") == nullptr) entry.set("function", at(where, "strategy"));
  return entry;
}

/// A bot is named after its file, which will not do if it plays against itself.
void number_repeated_files(value::list& entries) {
  std::map<std::string, int> seen;
  for (value& entry : entries) {
    const value* const file = entry.find("file");
    if (file == nullptr || file->as<std::string>() == nullptr || entry.find("name") != nullptr) continue;
    const std::string stem = fs::path{*file->as<std::string>()}.stem();
    if (++seen[stem] > 1) entry.set("name", at(entry.where, fmt::format("{} {}", stem, seen[stem])));
  }
}

value entry_for(const player& recorded, const place& where) {
  if (const std::string& kind = recorded.plays->strategy; kind == "program" || kind == guest_strategy)
    give_up(where,
            fmt::format("{} is a {}, which a record cannot start; name the game and its players, as in "
                        "`dicegame play KIND human bot.py`",
                        in_quotes(recorded.name), kind));
  value entry = at(where, recorded.plays->options);
  entry.set("name", at(where, recorded.name));
  entry.set("strategy", at(where, recorded.plays->strategy));
  return entry;
}

std::vector<std::string> usual_players(const game_facts& facts, const catalogue& known, purpose wanted) {
  const bool is_to_solve = wanted == purpose::odds || wanted == purpose::review;
  const std::size_t seats = std::clamp<std::size_t>(is_to_solve && facts.scores_points ? 1 : 2,
                                                    facts.fewest_seats, facts.most_seats);
  if (wanted == purpose::hosting) return {seats, "guest"};
  if (facts.default_strategy) return {seats, *facts.default_strategy};
  if (wanted == purpose::odds) return {seats, "optimal"};

  const auto own = std::ranges::find_if(known.entries(), [&](const catalogue::entry& each) {
    return each->game == facts.kind && each->make != nullptr;
  });
  const std::string computer = own != known.entries().end() ? (*own)->name
                               : facts.can_search           ? "search"
                                                            : "random";
  std::vector<std::string> players(seats, wanted == purpose::review ? "human" : computer);
  if (wanted == purpose::review) players.front() = computer + ":name=" + computer;
  if (wanted == purpose::one_game) players.front() = "human";
  return players;
}

} // namespace

source load_file(const fs::path& file) {
  std::error_code ignored;
  const bool is_stream = file == "-" || fs::is_other(file, ignored); // such as the /dev/fd/63 of a shell
  const std::string name = file == "-" ? "<stdin>" : file.string();
  const std::string bytes = read_file(file, limits::scenario_bytes);
  try {
    return load_text(bytes, name, is_stream ? "" : file.parent_path());
  } catch (const bad_input&) {
    if (const auto remedy = explain_other_file(file, bytes)) give_up(place_named(name), *remedy);
    throw;
  }
}

source load_text(std::string bytes, const std::string& name, const fs::path& folder) {
  const place file = place_named(name);
  if (bytes.size() > limits::scenario_bytes)
    give_up(file, fmt::format("larger than the limit of {} MiB; is it the right file?",
                              limits::scenario_bytes / limits::mebibyte));
  value tree = parse_document(plain_text(std::move(bytes), file), file);
  if (tree.as<value::table>()->empty())
    give_up(file, "the scenario is empty; `dicegame init` writes one to start from");
  return {std::move(tree), absolute_folder(folder)};
}

source race_of(const std::optional<std::string>& players) {
  const place flag = place_named("-n");
  value entry = at(flag, {});
  entry.set("count", parse_flag_value(players.value_or("2"), flag));
  return scenario_of("race", {entry});
}

source game_among(const std::string& kind, const std::vector<std::string>& players) {
  require_utf8(kind, place_named("dicegame"));
  error_list errors;
  value::list entries;
  for (const std::string& each : players) entries.push_back(entry_for(each, errors));
  errors.throw_if_any();
  number_repeated_files(entries);
  return scenario_of(kind, std::move(entries));
}

source table_of(const match& recorded, const std::vector<std::string>& players) {
  const place where = place_named("the record");
  source written = game_among(facts_of(recorded.rules).kind, players);
  written.tree.set("game", at(where, describe_game(recorded.rules)));
  if (!players.empty()) return written;
  for (const player& each : recorded.players)
    written.tree.find("player")->as<value::list>()->push_back(entry_for(each, where));
  return written;
}

void start_from(source& written, value history, std::uint64_t seed) {
  const place flag = place_named("--from");
  member* const game = find_member(written.tree, "game"); // which may come from the flags alone
  (game != nullptr ? game->content : written.tree.set("game", at(flag, {})))
      .set("from", at(flag, std::move(history)));
  if (find_member(written.tree, "seed") == nullptr)
    written.tree.set("seed", at(flag, static_cast<std::int64_t>(seed)));
}

std::vector<std::string> players_for(const std::string& kind, std::vector<std::string> named,
                                     const catalogue& known, purpose wanted) {
  const game_rules* const game = known.find_game(keyword(kind));
  if (game == nullptr) return {"random"};
  const game_facts& facts = facts_of(*game);
  if (named.empty()) named = usual_players(facts, known, wanted);
  // A review seats `optimal` beside each player in turn, and passes over humans.
  if (wanted == purpose::review && named.size() < facts.fewest_seats)
    named.resize(facts.fewest_seats, "human");
  return named;
}

} // namespace dicegame::config
