#include "tools/dicegame/records.hpp"

#include "base/files.hpp"
#include "base/text.hpp"
#include "config/scenario.hpp"
#include "games/turns/history.hpp"
#include "tools/dicegame/output.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

namespace dicegame::cli {
namespace {

/// A STEP below 0 counts back from the last.
std::size_t step_in(const std::string& flag, std::size_t first, std::size_t last) {
  const std::size_t file_size = record_in(flag).size();
  if (file_size == flag.size()) return last;
  const std::string text = flag.substr(file_size + 1);
  const bool counts_back = text.starts_with('-');
  const std::optional<std::uint64_t> count = parse_count(text.substr(counts_back ? 1 : 0));
  if (count && counts_back && *count <= last - first) return last - *count;
  if (count && !counts_back && *count >= first && *count <= last) return *count;
  throw bad_input{
      fmt::format("--from: the record has no step {}; use {} to {}, or -N for N steps before its last",
                  in_quotes(text), first, last)};
}

} // namespace

runs::code_finder code_finder_in(catalogue known, std::function<void(const std::string& kind)> on_missing) {
  return [known = std::move(known), on_missing = std::move(on_missing)](match& stored) {
    const game_facts recorded = facts_of(stored.rules);
    if (!config::find_code(stored, known)) return on_missing(recorded.kind);
    const code_version& ours = facts_of(stored.rules).origin;
    if (recorded.origin.contents != ours.contents && recorded.origin.contents != ours.contents_for_1_1)
      complain(
          fmt::format("the rules of {} have been edited since this was recorded", in_quotes(recorded.kind)));
  };
}

checked_record::checked_record(const std::string& file, const catalogue& known) {
  const auto refuse = [](const std::string& kind) {
    throw bad_input{fmt::format("the rules of {} are not here; add --plugin FILE", in_quotes(kind))};
  };
  formats::read_record(read_file(file, limits::stored_file_bytes), file,
                       runs::check_by_rules(code_finder_in(known, refuse)),
                       {.on_header = [&](const formats::recorded_game& read) { header = read; },
                        .on_event = [&](const game_event& event) { events.push_back(event); },
                        .on_message = [](const traced_message& /*message*/) {},
                        .on_forfeit = [](const forfeit& /*why*/) {}});
}

starting_point::starting_point(const std::string& flag, const catalogue& known) {
  const checked_record record{record_in(flag), known};
  const auto* const rules = std::get_if<turns::rules>(&record.header.game.rules);
  if (rules == nullptr)
    throw bad_input{fmt::format("--from is for turn games, and {} is not one; drop it",
                                in_quotes(facts_of(record.header.game.rules).kind))};
  if (record.events.empty()) throw bad_input{"--from: that game never began; drop it"};

  // The event that began the game, and then each step.
  std::vector<turns::event> events;
  for (const game_event& each : record.events)
    if (const auto& event = std::get<turns::event>(each); events.empty() || event.is_step())
      events.push_back(event);
  const std::size_t first = turns::steps_before(*rules);
  const std::size_t last = first + events.size() - 1;
  const std::size_t step = step_in(flag, first, last);
  const turns::event::kind ending = std::get<turns::event>(record.events.back()).what;
  if (step == last && ending == turns::event::kind::ended)
    complain(fmt::format("that game is over after step {}; to start earlier, write --from {}:STEP", last,
                         shell_word(record_in(flag))));
  if (step == last && ending == turns::event::kind::unfinished)
    complain(fmt::format(
        "that game stopped at its limit of {}; it goes on only with a higher --set game.max_decisions=N",
        counted(last, "step")));

  seed = record.header.seed;
  history = turns::history_of(*rules, std::span{events}.first(step - first + 1), seed);
  table = record.header.game;
  std::rotate(table.players.begin(), table.players.begin() + record.header.first_player(),
              table.players.end());
}

std::string record_in(const std::string& flag) {
  std::error_code unknown;
  return std::filesystem::exists(flag, unknown) ? flag : flag.substr(0, flag.rfind(':'));
}

} // namespace dicegame::cli
