#include "formats/stored/checkpoint.hpp"

#include "base/text.hpp"
#include "formats/json.hpp"
#include "formats/stored/field.hpp"

#include <dicegame/error.hpp>

#include <fmt/compile.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iterator>

namespace dicegame::formats {
namespace {

std::string checksum_line(std::string_view all_before) {
  return json_object{}.add("checksum", to_hex(fingerprint_of(all_before))).line();
}

json distribution_json(const distribution& numbers) {
  return json_object{}
      .add("sum", fmt::to_string(numbers.sum))
      .add("squares", fmt::to_string(numbers.squares))
      .add("shift", numbers.shift)
      .add("first", numbers.first)
      .add("counts", numbers.counts);
}

json distributions_json(const std::vector<distribution>& all) {
  std::vector<json> each;
  std::ranges::transform(all, std::back_inserter(each), distribution_json);
  return each;
}

std::string turn_game_members(const tally& done) {
  return json_object{}
      .add("shared_wins", done.shared_wins)
      .add("shares", done.shares)
      .add("seat_shares", done.seat_shares)
      .add("further_turns", distribution_json(done.further_turns))
      .add("points", distributions_json(done.points))
      .members();
}

// Formatted in one go, because a run waits while up to a million of these are written.
void append_tally(std::string& stored, const match_key& key, const tally& done) {
  fmt::memory_buffer line;
  fmt::format_to(fmt::appender(line),
                 FMT_COMPILE(R"({{"table":"{:016x}","players":"{:016x}",)"
                             R"("games":{},"unfinished":{},"ties":{},"total_length":{},)"
                             R"("wins":[{}],"seats":[{}],"histogram":[{}]{}{}}})"
                             "\n"),
                 key.table, key.players, done.games, done.unfinished, done.ties, done.total_length,
                 fmt::join(done.wins, ","), fmt::join(done.seat_wins, ","), fmt::join(done.histogram, ","),
                 done.shares.empty() ? "" : "," + turn_game_members(done),
                 done.set_wins.empty() ? "" : R"(,"set_wins":)" + distributions_json(done.set_wins).text);
  stored.append(line.data(), line.size());
}

std::vector<std::uint64_t> read_numbers(const field& list) {
  return list.wholes<std::uint64_t>(0, limits::race_players, 0, std::numeric_limits<std::uint64_t>::max());
}

// It is stored as text, since JSON's readers stop at 64 bits.
wide read_wide(const field& text) {
  constexpr std::size_t most_digits = 37;
  const bool is_negative = text.text().starts_with('-');
  const std::string digits = text.text().substr(is_negative ? 1 : 0);
  if (digits.empty() || digits.size() > most_digits ||
      digits.find_first_not_of("0123456789") != std::string::npos)
    text.refuse("a whole number");
  wide number = 0;
  for (const char digit : digits) number = 10 * number + (digit - '0');
  return is_negative ? -number : number;
}

distribution read_distribution(const field& entry) {
  return {read_wide(entry["sum"]), read_wide(entry["squares"]), entry["shift"].whole<int>(),
          entry["first"].whole(std::numeric_limits<int>::lowest(), 0), read_numbers(entry["counts"])};
}

tally read_tally(const field& line) {
  tally done{line["games"].whole<std::uint64_t>(0, limits::games_in_match),
             line["unfinished"].whole<std::uint64_t>(),
             line["ties"].whole<std::uint64_t>(),
             line["total_length"].whole<std::uint64_t>(),
             read_numbers(line["wins"]),
             read_numbers(line["seats"]),
             read_numbers(line["histogram"])};
  if (line.find("shares")) {
    done.shared_wins = read_numbers(line["shared_wins"]);
    done.shares = read_numbers(line["shares"]);
    done.seat_shares = read_numbers(line["seat_shares"]);
    done.further_turns = read_distribution(line["further_turns"]);
    for (const field& each : line["points"].items(0, limits::turn_game_seats))
      done.points.push_back(read_distribution(each));
  }
  if (const auto sets = line.find("set_wins"))
    for (const field& each : sets->items(0, limits::pig_players))
      done.set_wins.push_back(read_distribution(each));
  if (!done.adds_up()) line.refuse("counts that add up to the games");
  return done;
}

fingerprint read_fingerprint(const field& digits) {
  if (const auto print = from_hex(digits.text())) return *print;
  digits.refuse("16 hexadecimal digits");
}

int version_of(const std::optional<field>& heading) {
  const std::string format = is_kind_of(heading, checkpoint_format) ? heading->text_at("format") : "";
  if (format == "dicegame-checkpoint/1") return 1;
  if (format == "dicegame-checkpoint/2") return 2;
  require_format(heading, checkpoint_format);
  return checkpoint{}.version;
}

checkpoint read(std::string_view stored) {
  std::string_view lines = stored;
  const std::optional<field> heading = field::try_parse(take_line(lines));
  const int version = version_of(heading);
  const bool is_first_version = version == 1;

  const std::size_t checksum_bytes = checksum_line("").size();
  if (lines.size() < checksum_bytes ||
      !stored.ends_with(checksum_line(stored.substr(0, stored.size() - checksum_bytes))))
    throw bad_input{"its checksum does not match; the file is damaged or cut off"};
  lines.remove_suffix(checksum_bytes);

  checkpoint progress{.seed = (*heading)["seed"].whole<std::uint64_t>(), .version = version};
  if (const auto outputs = heading->find("outputs"))
    for (const field& each : outputs->items(0, limits::stored_file_bytes))
      progress.outputs.insert(read_fingerprint(each));
  if (is_first_version) progress.of_scenario = read_fingerprint((*heading)["fingerprint"]);
  while (!lines.empty()) {
    const field line = field::parse(take_line(lines));
    const bool is_new =
        is_first_version
            ? progress.done_by_id.emplace(line["match"].index(limits::matches), read_tally(line)).second
            : progress.done
                  .emplace(match_key{read_fingerprint(line["table"]), read_fingerprint(line["players"])},
                           read_tally(line))
                  .second;
    if (!is_new) line.refuse("each match once");
  }
  return progress;
}

} // namespace

std::string write_checkpoint(const checkpoint& progress) {
  std::vector<std::string> outputs;
  std::ranges::transform(progress.outputs, std::back_inserter(outputs), to_hex);
  std::string stored = json_object{}
                           .add("format", checkpoint_format)
                           .add("seed", progress.seed)
                           .add_if(!outputs.empty(), "outputs", outputs)
                           .line();
  for (const auto& [key, done] : progress.done) append_tally(stored, key, done);
  stored += checksum_line(stored);
  return stored;
}

checkpoint read_checkpoint(std::string_view stored, const std::string& file_name) {
  try {
    return read(stored);
  } catch (const bad_input& error) {
    refuse_checkpoint(file_name, error.what());
  }
}

void refuse_checkpoint(const std::string& file_name, const std::string& cause) {
  throw bad_input{fmt::format("{}: {}. It is left as it is; to start afresh, name another checkpoint file",
                              printable(file_name), cause)};
}

} // namespace dicegame::formats
