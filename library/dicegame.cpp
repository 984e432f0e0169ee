#include <dicegame/dicegame.hpp>

#include "base/text.hpp"
#include "formats/figures.hpp"
#include "formats/results.hpp"
#include "runs/node.hpp"
#include "runs/odds.hpp"
#include "runs/study.hpp"
#include "system/threads.hpp"

#include <fmt/format.h>

namespace dicegame {

struct detail::finished_run : result {};

struct detail::library {
  static config::checked_scenario read(const scenario& table, catalogue& strategies) {
    config::reading how;
    for (const auto& [path, text] : table.settings_) how.settings.push_back({path, text, "--set"});
    return config::read(config::load_text(table.text_, table.name_, table.folder_), strategies, how);
  }

  static outcome outcome_of(runs::active_run& done) {
    if (done.failure) std::rethrow_exception(done.failure);
    outcome shown;
    shown.seed = done.so_far.played.seed;
    shown.complete = done.so_far.complete;
    for (const auto& [id, each] : done.so_far.matches)
      shown.matches.push_back(match_of(done.so_far.played.match_at(id), each));
    shown.whole_ = std::make_shared<const finished_run>(finished_run{std::move(done.so_far)});
    return shown;
  }

  static outcome::match match_of(const match& game, const match_result& played) {
    outcome::match shown{game.id, formats::name_of(played.status), played.counts.games,
                         played.counts.unfinished};
    for (std::size_t i = 0; i < game.players.size(); ++i) {
      const rate figures = formats::rate_of(played, formats::side::player, i);
      outcome::player& row = shown.players.emplace_back(
          outcome::player{game.players[i].name, formats::wins_of(played, formats::side::player, i),
                          figures.simulated.value_or(0)});
      if (figures.interval) std::tie(row.low, row.high) = std::tuple_cat(*figures.interval);
      row.exact = figures.exact;
      row.shared_wins = played.counts.shared_wins_of(i);
      row.mean_points = mean_of(played, measure::points(static_cast<int>(i))).simulated;
      row.mean_payoff = mean_of(played, measure::payoff(static_cast<int>(i))).simulated;
    }
    if (played.forfeit) shown.players[played.forfeit->player].fault = played.forfeit->cause;
    return shown;
  }
};

namespace {

catalogue with_built_ins(const registry& players) {
  catalogue strategies;
  strategies.add(players);
  return strategies;
}

address address_in(const std::string& text) {
  if (const auto where = parse_address(text)) return *where;
  throw bad_input{in_quotes(text) + " is not an address; use HOST:PORT"};
}

runs::active_run start(const scenario& table, const registry& players, const run_options& options) {
  catalogue strategies = with_built_ins(players);
  const config::checked_scenario checked = detail::library::read(table, strategies);
  runs::run_settings chosen{.seed = checked.seed ? *checked.seed : runs::pick_seed(),
                            .threads = options.threads.value_or(usable_cores()),
                            .tls = options.tls};
  for (const std::string& node : options.nodes) chosen.nodes.push_back(address_in(node));
  if (const int fewest = chosen.nodes.empty() ? 1 : 0;
      chosen.threads < fewest || chosen.threads > limits::threads)
    throw bad_input{
        fmt::format("threads cannot be {}; use {} to {}", chosen.threads, fewest, limits::threads)};
  return {checked, strategies, std::move(chosen)};
}

} // namespace

scenario scenario::load(const std::filesystem::path& file) {
  scenario loaded = parse(read_file(file, limits::scenario_bytes));
  loaded.name_ = file.string();
  loaded.folder_ = std::filesystem::absolute(file).parent_path();
  return loaded;
}

scenario scenario::parse(std::string toml) {
  scenario parsed;
  parsed.text_ = std::move(toml);
  return parsed;
}

scenario scenario::of(const std::string& game) {
  return parse(fmt::format("[game]\nkind = {}\n", to_toml(game)));
}

scenario& scenario::add_player(const std::string& name, const std::string& strategy) {
  text_ += fmt::format("\n[[player]]\nname = {}\nstrategy = {}\n", to_toml(name), to_toml(strategy));
  return *this;
}

scenario& scenario::set(std::string path, std::string value) {
  settings_.emplace_back(std::move(path), std::move(value));
  return *this;
}

std::string outcome::text() const {
  std::string all;
  formats::write_text(*whole_, {}, [&](std::string_view part) { all += part; });
  return all;
}

std::string outcome::json() const {
  std::string all;
  formats::write_json(*whole_, [&](std::string_view part) { all += part; });
  return all;
}

outcome run(const scenario& table, const registry& players, const run_options& options) {
  runs::active_run current = start(table, players, options);
  if (current.first->has(std::mem_fn(&player_settings::is_human)))
    throw bad_input{"a human plays only in the dicegame program; choose a computer strategy"};
  if (options.exact) runs::solve_odds(current, "run it without `exact`");
  runs::play_study(current);
  return detail::library::outcome_of(current);
}

outcome odds(const scenario& table, const registry& players) {
  runs::active_run current = start(table, players, {});
  current.so_far.simulated = false;
  runs::solve_odds(current, "dicegame::run would estimate them");
  return detail::library::outcome_of(current);
}

void serve(const std::string& listen, const registry& players,
           const std::optional<std::filesystem::path>& tls) {
  runs::serve_as_node(with_built_ins(players),
                      {.listen = address_in(listen), .tls = tls, .threads = usable_cores()});
  throw run_failure{"the node has stopped, because a player's code did not return"};
}

} // namespace dicegame
