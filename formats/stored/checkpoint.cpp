#include "formats/stored/checkpoint.hpp"

#include "base/json.hpp"
#include "base/text.hpp"
#include "formats/stored/field.hpp"
#include "formats/transformed.hpp"

#include <dicegame/error.hpp>

#include <fmt/compile.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

namespace dicegame::formats {
namespace {

using namespace std::string_view_literals;

std::string checksum_line(std::string_view all_before) {
  return json_object{}.add("checksum", to_hex(fingerprint_of(all_before))).line();
}

// A tally is formatted straight into a buffer, because a run waits while up to a million of them are written.

void append_distribution(fmt::memory_buffer& line, const distribution& numbers) {
  fmt::format_to(fmt::appender(line),
                 FMT_COMPILE(R"({{"sum":"{}","squares":"{}","origin":{},"fixed_width":{},)"
                             R"("shift":{},"first":{},"counts":[{}]}})"),
                 numbers.sum, numbers.squares, numbers.origin, numbers.fixed_width, numbers.shift,
                 numbers.first, fmt::join(numbers.counts, ","));
}

void append_sets(fmt::memory_buffer& line, const tally& done) {
  line.append(R"(,"set_wins":[)"sv);
  for (std::string_view separator; const distribution& won : done.set_wins) {
    line.append(std::exchange(separator, ","));
    append_distribution(line, won);
  }
  line.push_back(']');
}

void append_measures(fmt::memory_buffer& line, const tally& done) {
  line.append(R"(,"measures":[)"sv);
  for (std::string_view separator; const auto& [measured, numbers] : done.measures) {
    fmt::format_to(fmt::appender(line), FMT_COMPILE(R"({}{{"name":{},"player":{},"numbers":)"),
                   std::exchange(separator, ","), json(measured.name).text, measured.player);
    append_distribution(line, numbers);
    if (const auto seen = done.notes.find(measured); seen != done.notes.end())
      fmt::format_to(fmt::appender(line), FMT_COMPILE(R"(,"games":{},"win_parts":{})"), seen->second.games,
                     seen->second.win_parts);
    line.push_back('}');
  }
  line.push_back(']');
}

void append_tally(std::string& stored, const match_key& key, const tally& done) {
  fmt::memory_buffer line;
  fmt::format_to(fmt::appender(line),
                 FMT_COMPILE(R"({{"table":"{:016x}","players":"{:016x}",)"
                             R"("games":{},"unfinished":{},"ties":{},"wins":[{}],"seats":[{}])"),
                 key.table, key.players, done.games, done.unfinished, done.ties, fmt::join(done.wins, ","),
                 fmt::join(done.seat_wins, ","));
  if (!done.shares.empty())
    fmt::format_to(
        fmt::appender(line), FMT_COMPILE(R"(,"shared_wins":[{}],"shares":[{}],"seat_shares":[{}])"),
        fmt::join(done.shared_wins, ","), fmt::join(done.shares, ","), fmt::join(done.seat_shares, ","));
  if (done.repeated_parts != 0)
    fmt::format_to(fmt::appender(line), FMT_COMPILE(R"(,"repeated_parts":"{}")"), done.repeated_parts);
  if (!done.stand_in_moves.empty())
    fmt::format_to(fmt::appender(line), FMT_COMPILE(R"(,"stand_in_moves":[{}])"),
                   fmt::join(done.stand_in_moves, ","));
  if (!done.set_wins.empty()) append_sets(line, done);
  append_measures(line, done);
  stored.append(line.data(), line.size()).append("}\n");
}

std::vector<std::uint64_t> read_numbers(const field& list) {
  return list.wholes<std::uint64_t>(0, limits::race_players, 0, std::numeric_limits<std::uint64_t>::max());
}

// A wide number is stored as text, since JSON's readers stop at 64 bits.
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
  distribution numbers{.sum = read_wide(entry["sum"]),
                       .squares = read_wide(entry["squares"]),
                       .shift = entry["shift"].whole<int>(),
                       .first = entry["first"].whole(std::numeric_limits<int>::lowest(), 0),
                       .counts = read_numbers(entry["counts"])};
  // Version 2 has neither of these.
  if (const auto origin = entry.find("origin")) numbers.origin = origin->whole<int>();
  if (const auto width = entry.find("fixed_width")) numbers.fixed_width = width->whole<std::uint32_t>();
  return numbers;
}

void read_measures(const field& list, tally& done) {
  for (const field& entry : list.items(0, limits::stored_file_bytes)) {
    const measure measured{entry["name"].text(), entry["player"].whole(measure::table)};
    if (!done.measures.emplace(measured, read_distribution(entry["numbers"])).second)
      entry.refuse("each measure once");
    if (measured.is_note())
      done.notes[measured] = {entry["games"].whole<std::uint64_t>(),
                              entry["win_parts"].whole<std::uint64_t>()};
  }
}

/// In versions 1 and 2, Pig and the race have a `histogram`. A turn game has `further_turns`, which is one
/// less than its turns unless it had none.
distribution read_old_lengths(const field& line) {
  const auto total = line["total_length"].whole<std::uint64_t>();
  const auto further_turns = line.find("further_turns");
  if (!further_turns) {
    distribution lengths = distribution::of_lengths(1); // until `restore_bucket_width`
    lengths.sum = total;
    lengths.counts = read_numbers(line["histogram"]);
    return lengths;
  }
  distribution lengths = read_distribution(*further_turns);
  lengths.origin = 1;
  lengths.squares += lengths.sum + total; // in each game, turns² = further² + further + turns
  lengths.sum = total;
  return lengths;
}

std::map<measure, distribution> read_old_measures(const field& line) {
  std::map<measure, distribution> measures{{measure::length(), read_old_lengths(line)}};
  if (const auto points = line.find("points"))
    for (int player = 0; const field& entry : points->items(0, limits::turn_game_seats))
      measures.emplace(measure::points(player++), read_distribution(entry));
  return measures;
}

tally read_tally(const field& line) {
  tally done{.games = line["games"].whole<std::uint64_t>(0, limits::games_in_match),
             .unfinished = line["unfinished"].whole<std::uint64_t>(),
             .ties = line["ties"].whole<std::uint64_t>(),
             .wins = read_numbers(line["wins"]),
             .seat_wins = read_numbers(line["seats"])};
  if (const auto measures = line.find("measures"))
    read_measures(*measures, done);
  else
    done.measures = read_old_measures(line);
  if (const auto repeated = line.find("repeated_parts")) done.repeated_parts = read_wide(*repeated);
  if (const auto moves = line.find("stand_in_moves")) done.stand_in_moves = read_numbers(*moves);
  if (line.find("shares")) {
    done.shared_wins = read_numbers(line["shared_wins"]);
    done.shares = read_numbers(line["shares"]);
    done.seat_shares = read_numbers(line["seat_shares"]);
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

match_key read_match_key(const field& line) {
  return {read_fingerprint(line["table"]), read_fingerprint(line["players"])};
}

json guest_list_json(const guest_list& invited) {
  const auto guests = transformed(invited.guests, [](const guest_list::entry& each) {
    const auto& [name, token, kind, presence] = each;
    return json_object{}.add("name", name).add("token", token).add("kind", kind).add("presence", presence);
  });
  return json_object{}
      .add("code", invited.code)
      .add("host_key", invited.host_key)
      .add("has_begun", invited.has_begun)
      .add("guests", guests);
}

guest_list read_guest_list(const field& stored) {
  guest_list invited{stored["code"].text(), stored["host_key"].text(), stored["has_begun"].flag()};
  for (const field& each : stored["guests"].items(0, limits::guests))
    invited.guests.push_back(
        {each["name"].text(), each["token"].text(), each["kind"].text(), each["presence"].text()});
  return invited;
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
  if (const auto hosted = heading->find("hosted")) progress.hosted = read_guest_list(*hosted);
  if (is_first_version) progress.of_scenario = read_fingerprint((*heading)["fingerprint"]);
  while (!lines.empty()) {
    const field line = field::parse(take_line(lines));
    tally done = read_tally(line);
    const bool is_new =
        is_first_version
            ? progress.done_by_id.emplace(line["match"].index(limits::matches), std::move(done)).second
            : progress.done.emplace(read_match_key(line), std::move(done)).second;
    if (!is_new) line.refuse("each match once");
  }
  return progress;
}

} // namespace

std::string write_checkpoint(const checkpoint& progress) {
  const std::vector<std::string> outputs = transformed(progress.outputs, to_hex);
  std::string stored = json_object{}
                           .add("format", checkpoint_format)
                           .add("seed", progress.seed)
                           .add_if(!outputs.empty(), "outputs", outputs)
                           .add_if(!progress.hosted.code.empty(), "hosted", guest_list_json(progress.hosted))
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

void restore_bucket_width(tally& done, const match& game) {
  const auto lengths = done.measures.find(measure::length());
  if (lengths != done.measures.end() && lengths->second.has_fixed_buckets())
    lengths->second.fixed_width = game.bucket_size();
}

void refuse_checkpoint(const std::string& file_name, const std::string& cause) {
  throw bad_input{fmt::format("{}: {}. It is left as it is; to start afresh, name another checkpoint file",
                              printable(file_name), cause)};
}

} // namespace dicegame::formats
