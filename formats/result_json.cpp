#include "formats/figures.hpp"
#include "formats/json.hpp"
#include "formats/results.hpp"
#include "formats/stored.hpp"

#include <cmath>

namespace dicegame::formats {
namespace {

constexpr std::string_view next_in_result = ",\n  ";
constexpr std::string_view next_in_match = ",\n      ";

/// A list with an item on each line, sent out as it is made.
class streamed_list {
public:
  streamed_list(std::size_t indent, const sink& out)
      : line_start_('\n' + std::string(indent, ' ')), out_(out) {}

  void begin_item() { out_((std::exchange(is_empty_, false) ? "[" : ",") + line_start_ + "  "); }
  void add(const json& item) {
    begin_item();
    out_(item.text);
  }
  void end() { out_(is_empty_ ? "[]" : line_start_ + "]"); }

private:
  std::string line_start_;
  const sink& out_;
  bool is_empty_ = true;
};

json decimals(std::optional<double> figure) {
  return figure && std::isfinite(*figure) ? json::verbatim(stored_decimals(*figure)) : json{};
}

void add_rate(json_object& row, const rate& figures, bool simulated) {
  if (simulated) {
    const std::vector interval{decimals(figures.interval[0]), decimals(figures.interval[1])};
    row.add("win_rate", figures.simulated).add("interval", figures.simulated ? json(interval) : json{});
  }
  if (figures.exact) row.add("exact", decimals(figures.exact));
}

void write_players(const match& game, const match_result& outcome, bool has_tallies, const sink& out) {
  streamed_list players{6, out};
  for (std::size_t i = 0; i < game.players.size(); ++i) {
    const contender& plays = *game.players[i].plays;
    json_object row;
    row.add("name", game.players[i].name).add("strategy", plays.strategy).add("options", plays.options);
    if (plays.pace != 1) row.add("pace", plays.pace);
    if (has_tallies) row.add("wins", wins_of(outcome, side::player, i));
    add_rate(row, rate_of(outcome, side::player, i), has_tallies);
    players.add(row);
  }
  players.end();
}

template <class Rules>
void add_tallies(json_object& entry, const Rules& rules, std::size_t seats, const tally& counts) {
  entry.add("seats", counts.seat_wins.empty() ? std::vector<std::uint64_t>(seats) : counts.seat_wins)
      .add_if(Rules::has_ties, "ties", counts.ties)
      .add(std::string{"mean_"} + Rules::length_name, mean_length(counts))
      .add("histogram",
           json_object{}.add("bucket_width", bucket_width(rules, seats)).add("counts", counts.histogram));
}

template <class Rules>
void add_exact(json_object& entry, const Rules& /*rules*/, const exact_figures& exact, bool simulated) {
  const std::string mean = std::string{"mean_"} + Rules::length_name;
  std::vector<json> seats;
  for (const double chance : exact.seat_win_chance) seats.push_back(decimals(chance));
  entry.add_if(!simulated, mean, decimals(exact.mean_length))
      .add("exact_" + mean, decimals(exact.mean_length))
      .add_if(!seats.empty(), "exact_seats", seats)
      .add_if(Rules::has_ties, "exact_tie_chance", decimals(exact.tie_chance));
}

json fault_json(const match& game, const fault& cause, const std::string& command) {
  return json_object{}
      .add("player", game.players[cause.player].name)
      .add("cause", cause.cause)
      .add("question", cause.question)
      .add("stderr", cause.standard_error)
      .add("replay", replay_command(command, game));
}

void write_match(const result& played, const match& game, const match_result& outcome, const sink& out) {
  const bool has_tallies = played.simulated && !outcome.forfeit;
  json_object before{next_in_match};
  before.add("id", game.id)
      .add_if(!played.played.swept.empty(), "parameters", game.parameters)
      .add("game", std::visit([](const auto& rules) { return describe(rules); }, game.rules))
      .add("seating", name_of(game.order))
      .add("status", name_of(outcome.status))
      .add_if(has_tallies, "games", outcome.counts.games)
      .add_if(has_tallies, "unfinished", outcome.counts.unfinished)
      .add("players", json::verbatim(""));
  out("{\n      " + before.members());
  write_players(game, outcome, has_tallies, out);

  json_object after{next_in_match};
  const auto add_figures = [&](const auto& rules) {
    if (has_tallies) add_tallies(after, rules, game.players.size(), outcome.counts);
    if (outcome.exact) add_exact(after, rules, *outcome.exact, played.simulated);
  };
  if (outcome.forfeit)
    after.add("fault", fault_json(game, *outcome.forfeit, played.command));
  else
    std::visit(add_figures, game.rules);
  if (!after.members().empty()) out(std::string{next_in_match} + after.members());
  out("\n    }");
}

void write_ranking(const result& played, const sink& out) {
  const std::vector<ranking_row> all = ranking(played);
  if (std::ranges::any_of(all, &ranking_row::forfeits))
    out(",\n  \"ranking_note\": " + json(forfeit_rule).text);
  out(",\n  \"ranking\": ");
  streamed_list rows{2, out};
  for (const ranking_row& each : all) {
    json_object row;
    row.add("name", each.name).add("rank", each.rank);
    add_rate(row, rate_of(each, played.simulated), played.simulated);
    rows.add(row.add("forfeits", each.forfeits)
                 .add_if(each.left_out > 0, "left_out", each.left_out)
                 .add("too_close_to_next", each.too_close_to_next)
                 .add_if(!played.played.swept.empty(), "parameters", each.parameters));
  }
  rows.end();
}

json timing_json(const timing& took) {
  std::vector<json> nodes;
  for (const node_work& each : took.nodes)
    nodes.push_back(json_object{}
                        .add("node", each.node)
                        .add("games", each.games)
                        .add("ranges", each.ranges)
                        .add("threads", each.threads)
                        .add("times_lost", each.times_lost));
  const double per_second = took.seconds > 0 ? static_cast<double>(took.games) / took.seconds : 0;
  return json_object{}
      .add("seconds", std::round(took.seconds * 1e6) / 1e6)
      .add("games", took.games)
      .add("games_per_second", std::round(per_second * 10) / 10)
      .add("threads", took.threads)
      .add("instruction_set", took.instruction_set)
      .add_if(!nodes.empty(), "nodes", nodes);
}

} // namespace

void write_json(const result& played, const sink& out) {
  json_object heading{next_in_result};
  heading.add("format", result_format)
      .add_if(!played.played.title.empty(), "title", played.played.title)
      .add_if(played.simulated, "seed", played.played.seed)
      .add("complete", played.complete)
      .add_if(played.game_number.has_value(), "game_number", played.game_number)
      .add("scenario", played.played.scenario);
  out("{\n  " + heading.members() + ",\n  \"matches\": ");

  streamed_list matches{2, out};
  for (const auto& [id, outcome] : played.matches) {
    matches.begin_item();
    write_match(played, played.played.match_at(id), outcome, out);
  }
  matches.end();

  if (played.ranked) write_ranking(played, out);
  out(",\n  \"timing\": " + timing_json(played.took).text + "\n}\n");
}

} // namespace dicegame::formats
