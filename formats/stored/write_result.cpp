#include "formats/conclusions.hpp"
#include "formats/results.hpp"
#include "formats/stored/game.hpp"
#include "formats/stored/measure_keys.hpp"
#include "formats/stored/result.hpp"
#include "formats/transformed.hpp"

#include <cmath>
#include <set>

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

json interval_json(const rate& figures) {
  if (!figures.interval) return {};
  return std::vector{decimals(figures.interval->front()), decimals(figures.interval->back())};
}

void add_mean(json_object& entry, const measure_keys& keys, const rate& mean, bool simulated) {
  if (simulated) entry.add(keys.mean, mean.simulated).add(keys.interval, interval_json(mean));
  if (mean.exact) entry.add(keys.exact, decimals(mean.exact));
}

json histogram_json(const distribution& numbers) {
  return json_object{}
      .add_if(!numbers.is_of_lengths(), "lowest", numbers.lowest())
      .add("bucket_width", numbers.width())
      .add("counts", numbers.counts);
}

/// Adds the figures of a match's measures to its entry, and to those of its players.
class measure_writer {
public:
  measure_writer(const match& game, const match_result& played_match, bool has_tallies)
      : game_(game), played_match_(played_match), has_tallies_(has_tallies) {}

  void add_standard_measures(json_object& entry, int player) const {
    for (const std::string& name : player_measures_) add(entry, keys_in_player(name), {name, player});
  }

  /// `owner` is a player, or `measure::table`.
  void add_notes(json_object& entry, int owner) const {
    json_object by_name;
    for (const measure& note : notes_) {
      if (note.player != owner) continue;
      json_object figures;
      add(figures, keys_in_note, note);
      const auto [share, win_rate_when] = frequency_of(played_match_.counts, note);
      figures.add_if(has_tallies_, "share", share)
          .add_if(has_tallies_ && !note.is_of_table(), "win_rate_when", win_rate_when);
      by_name.add(note.name, figures);
    }
    if (!by_name.members().empty()) entry.add("notes", by_name);
  }

  void add_seat_payoffs(json_object& entry) const {
    if (!facts_of(game_.rules).has_payoffs || played_match_.forfeit) return;
    std::vector<json> seats;
    for (int seat = 0; seat < std::ssize(game_.players); ++seat) {
      json_object figures;
      add(figures, keys_in_note, measure::payoff_of_seat(seat));
      seats.push_back(figures);
    }
    entry.add("seat_payoffs", seats);
  }

private:
  void add(json_object& entry, const measure_keys& keys, const measure& measured) const {
    add_mean(entry, keys, mean_of(played_match_, measured), has_tallies_);
    if (has_tallies_)
      entry.add(keys.histogram, histogram_json(distribution_of(game_, played_match_.counts, measured)));
  }

  const match& game_;
  const match_result& played_match_;
  bool has_tallies_;
  std::vector<std::string> player_measures_ = facts_of(game_.rules).player_measures();
  std::set<measure> notes_ = notes_in(played_match_);
};

void write_players(const match& game, const match_result& played_match, bool has_tallies,
                   const measure_writer& measures, const sink& out) {
  streamed_list players{6, out};
  for (std::size_t i = 0; i < game.players.size(); ++i) {
    const player_settings& plays = *game.players[i].plays;
    json_object row;
    row.add("name", game.players[i].name).add("strategy", plays.strategy).add("options", plays.options);
    if (plays.pace != 1) row.add("pace", plays.pace);
    if (has_tallies) row.add("wins", wins_of(played_match, side::player, i));
    add_rate(row, rate_of(played_match, side::player, i), has_tallies);
    if (has_tallies && !facts_of(game.rules).has_sole_winner)
      row.add("shared_wins", played_match.counts.shared_wins_of(i));
    if (const auto& moves = played_match.counts.stand_in_moves; !moves.empty())
      row.add("stand_in_moves", moves[i]);
    if (const auto figure = exploitability_in(played_match, i).exact)
      row.add("exploitability", decimals(figure));
    measures.add_standard_measures(row, static_cast<int>(i));
    if (!played_match.counts.set_wins.empty())
      row.add("set_squares", static_cast<double>(played_match.counts.set_wins[i].squares) /
                                 detail::parts_of_win / detail::parts_of_win);
    measures.add_notes(row, static_cast<int>(i));
    players.add(row);
  }
  players.end();
}

void add_tallies(json_object& entry, const match& game, const match_result& played_match) {
  const game_facts& facts = facts_of(game.rules);
  const tally& counts = played_match.counts;
  const measure_keys keys = keys_of_length(facts.length_key);
  const rate length = mean_of(played_match, measure::length());
  entry
      .add("seats",
           counts.seat_wins.empty() ? std::vector<std::uint64_t>(game.players.size()) : counts.seat_wins)
      .add_if(facts.has_ties, "ties", counts.ties)
      .add(keys.mean, length.simulated)
      .add(keys.interval, interval_json(length))
      .add(keys.histogram, histogram_json(distribution_of(game, counts, measure::length())));
  if (const auto better = clearly_better(counts); game.until_clear)
    entry.add("clearly_better", better ? json{game.players[*better].name} : json{});
  if (facts.has_sole_winner) return;
  std::vector<double> seat_shares(game.players.size());
  for (std::size_t seat = 0; seat < counts.seat_shares.size(); ++seat)
    seat_shares[seat] = static_cast<double>(counts.seat_shares[seat]) / detail::parts_of_win;
  entry.add("seat_shares", seat_shares).add("no_winner", counts.without_winner());
}

void add_exact(json_object& entry, const game_facts& facts, const exact_figures& exact, bool simulated) {
  const measure_keys keys = keys_of_length(facts.length_key);
  const json length = decimals(exact.means.at(measure::length()));
  const std::vector<json> seats = transformed(exact.seat_win_chance, decimals);
  entry.add_if(!simulated, keys.mean, length)
      .add(keys.exact, length)
      .add_if(!seats.empty(), "exact_seats", seats)
      .add_if(facts.has_ties, "exact_tie_chance", decimals(exact.tie_chance))
      .add_if(exact.error > 0, "exact_error", exact.error)
      .add_if(exact.error_of_notes.has_value(), "exact_notes_error", exact.error_of_notes)
      .add_if(!exact.exploitability.empty(), "exploitability_error", exact.error_of_exploitability);
}

/// A team's figures are those of each of its seats.
void add_teams(json_object& entry, const match& game, const match_result& played_match, bool has_tallies) {
  std::vector<json> teams;
  for (const std::vector<int>& seats : teams_of(game.rules).lists()) {
    json_object team;
    team.add("seats", seats).add_if(has_tallies, "wins", wins_of(played_match, side::seat, seats.front()));
    add_rate(team, rate_of_seat(game, played_match, seats.front()), has_tallies);
    teams.push_back(team);
  }
  entry.add_if(!teams.empty() && !played_match.forfeit, "teams", teams);
}

void write_match(const result& played, const match& game, const match_result& played_match, const sink& out) {
  const bool has_tallies = played.simulated && !played_match.forfeit;
  json_object before{next_in_match};
  before.add("id", game.id).add_if(!played.played.swept.empty(), "parameters", game.parameters);
  add_game(before, game.rules)
      .add("seating", name_of(game.order))
      .add_if(game.until_clear, "until_clear", true)
      .add("status", name_of(played_match.status))
      .add_if(has_tallies, "games", played_match.counts.games)
      .add_if(has_tallies, "unfinished", played_match.counts.unfinished)
      .add("players", json::verbatim(""));
  out("{\n      " + before.members());
  const measure_writer measures{game, played_match, has_tallies};
  write_players(game, played_match, has_tallies, measures, out);

  json_object after{next_in_match};
  if (played_match.forfeit) after.add("fault", forfeit_json(game, *played_match.forfeit, played.command));
  if (has_tallies) add_tallies(after, game, played_match);
  if (played_match.exact && !played_match.forfeit)
    add_exact(after, facts_of(game.rules), *played_match.exact, played.simulated);
  add_teams(after, game, played_match, has_tallies);
  measures.add_seat_payoffs(after);
  measures.add_notes(after, measure::table);
  if (!after.members().empty()) out(std::string{next_in_match} + after.members());
  out("\n    }");
}

void write_ranking(const result& played, const sink& out) {
  const std::vector<ranking_row> all = ranking(played);
  if (std::ranges::any_of(all, &ranking_row::forfeits))
    out(",\n  \"ranking_note\": " + json(ranking_note).text);
  out(",\n  \"ranking\": ");
  streamed_list rows{2, out};
  for (const ranking_row& each : all)
    rows.add(ranking_row_json(each, played.simulated)
                 .add_if(!played.played.swept.empty(), "parameters", each.parameters));
  rows.end();
}

/// The players on a node or in a process of their own. The stored scenario leaves that out, since where a
/// player sits changes no game.
std::vector<json> players_elsewhere(const result& played) {
  std::vector<json> players;
  std::set<std::string> seen;
  for (const auto& [id, played_match] : played.matches)
    for (const player& each : played.played.match_at(id).players)
      if (each.plays->is_elsewhere() && seen.insert(each.name).second)
        players.push_back(json_object{}.add("name", each.name).add("node", process_of(each)));
  return players;
}

json timing_json(const result& played) {
  const timing& took = played.took;
  const std::vector<json> elsewhere = players_elsewhere(played);
  const auto nodes = transformed(took.nodes, [](const node_work& each) {
    return json_object{}
        .add("node", each.node)
        .add("games", each.games)
        .add("ranges", each.ranges)
        .add("threads", each.threads)
        .add("times_lost", each.times_lost);
  });
  const double per_second = took.seconds > 0 ? static_cast<double>(took.games) / took.seconds : 0;
  return json_object{}
      .add("seconds", std::round(took.seconds * 1e6) / 1e6)
      .add("games", took.games)
      .add("games_per_second", std::round(per_second * 10) / 10)
      .add("threads", took.threads)
      .add("instruction_set", took.instruction_set)
      .add_if(!nodes.empty(), "nodes", nodes)
      .add_if(!elsewhere.empty(), "elsewhere", elsewhere);
}

} // namespace

void add_rate(json_object& row, const rate& figures, bool simulated) {
  if (simulated) row.add("win_rate", figures.simulated).add("interval", interval_json(figures));
  if (figures.exact) row.add("exact", decimals(figures.exact));
}

json_object& add_losses(json_object& row, const rate& losses) {
  return row.add_if(losses.simulated.has_value(), "loss_rate", losses.simulated)
      .add_if(losses.exact.has_value(), "exact_loss_rate", decimals(losses.exact));
}

json_object ranking_row_json(const ranking_row& row, bool simulated) {
  json_object entry;
  entry.add("name", row.name).add("rank", row.rank);
  if (const std::optional<measure> measured = measure_of(row.judged_by)) {
    const std::string& name = measured->name;
    add_mean(entry, measured->is_of_table() ? keys_of_length(name) : keys_in_player(name), row.mean,
             simulated);
  }
  if (row.judged_by == aim::to_win || row.judged_by == aim::most_payoff)
    add_rate(entry, win_rate_of(row, simulated), simulated);
  return add_losses(entry, row.losses)
      .add("forfeits", row.forfeits)
      .add_if(row.left_out > 0, "left_out", row.left_out)
      .add("too_close_to_next", row.too_close_to_next);
}

void write_json(const result& played, const sink& out) {
  json_object heading{next_in_result};
  heading.add("format", result_format)
      .add_if(!played.played.title.empty(), "title", played.played.title)
      .add_if(played.simulated && !played.is_public, "seed", played.played.seed)
      .add("complete", played.complete)
      .add_if(played.matches.size() != played.played.matches, "planned_matches", played.played.matches)
      .add_if(played.game_number.has_value(), "game_number", played.game_number)
      .add_if(played.played.best != criterion::wins, "best",
              criterion_names[static_cast<int>(played.played.best)])
      .add("scenario", played.played.scenario_text);
  out("{\n  " + heading.members() + ",\n  \"matches\": ");

  streamed_list matches{2, out};
  for (const auto& [id, played_match] : played.matches) {
    matches.begin_item();
    write_match(played, played.played.match_at(id), played_match, out);
  }
  matches.end();

  if (played.ranked) write_ranking(played, out);
  out(",\n  \"timing\": " + timing_json(played).text + "\n}\n");
}

} // namespace dicegame::formats
