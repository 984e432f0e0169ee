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

// Formatted in one go, because a run waits while up to a million of these are written.
void append_tally(std::string& stored, const match_key& key, const tally& done) {
  fmt::memory_buffer line;
  fmt::format_to(fmt::appender(line),
                 FMT_COMPILE(R"({{"table":"{:016x}","players":"{:016x}",)"
                             R"("games":{},"unfinished":{},"ties":{},"total_length":{},)"
                             R"("wins":[{}],"seats":[{}],"histogram":[{}]}})"
                             "\n"),
                 key.table, key.players, done.games, done.unfinished, done.ties, done.total_length,
                 fmt::join(done.wins, ","), fmt::join(done.seat_wins, ","), fmt::join(done.histogram, ","));
  stored.append(line.data(), line.size());
}

tally read_tally(const field& line) {
  tally done;
  done.games = line["games"].whole<std::uint64_t>(0, limits::games_in_match);
  done.unfinished = line["unfinished"].whole<std::uint64_t>(0, done.games);
  const std::uint64_t finished = done.games - done.unfinished;
  done.ties = line["ties"].whole<std::uint64_t>(0, finished);
  done.total_length = line["total_length"].whole(finished);
  done.wins = read_shares(line["wins"], done.games > 0 ? 1 : 0, limits::race_players, finished);
  done.seat_wins = read_shares(line["seats"], done.wins.size(), done.wins.size(), finished);
  done.histogram = read_shares(line["histogram"], 0, limits::histogram_buckets, finished);
  return done;
}

fingerprint read_fingerprint(const field& digits) {
  if (const auto print = from_hex(digits.text())) return *print;
  digits.refuse("16 hexadecimal digits");
}

checkpoint read(std::string_view stored) {
  std::string_view lines = stored;
  const std::optional<field> heading = field::try_parse(take_line(lines));
  const bool is_first_version =
      is_kind_of(heading, checkpoint_format) && heading->text_at("format") == first_checkpoint_format;
  if (!is_first_version) require_format(heading, checkpoint_format);

  const std::size_t checksum_bytes = checksum_line("").size();
  if (lines.size() < checksum_bytes ||
      !stored.ends_with(checksum_line(stored.substr(0, stored.size() - checksum_bytes))))
    throw bad_input{"its checksum does not match; the file is damaged or cut off"};
  lines.remove_suffix(checksum_bytes);

  checkpoint progress{(*heading)["seed"].whole<std::uint64_t>()};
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
  std::string stored = json_object{}.add("format", checkpoint_format).add("seed", progress.seed).line();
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
