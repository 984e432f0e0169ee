#include "base/foul.hpp"
#include "config/scenario.hpp"
#include "formats/bot_lines.hpp"
#include "formats/page/page.hpp"
#include "formats/pig/bot_lines.hpp"
#include "formats/public_result.hpp"
#include "formats/race/bot_lines.hpp"
#include "formats/stored/checkpoint.hpp"
#include "formats/stored/record.hpp"
#include "formats/stored/result.hpp"
#include "formats/turns/formats.hpp"
#include "system/programs/answer_sieve.hpp"
#include "tests/fuzz/readers.hpp"
#include "tests/runs/checked_page.hpp"

#include <algorithm>

namespace dicegame::fuzz {
namespace {

using answers = std::vector<int>;

void take(formats::move_reader& from, std::string_view part, bool ends_line, answers& heard) {
  if (const auto move = from.take(part, ends_line)) heard.push_back(static_cast<int>(*move));
}

void take(formats::face_reader& from, std::string_view part, bool ends_line, answers& heard) {
  from.take(part, ends_line, [&](int face) { heard.push_back(face); });
}

// Nothing after a foul.
template <class Reader>
std::optional<answers> heard_in_parts(std::string_view output, std::size_t part_size) {
  Reader from;
  answers heard;
  try {
    while (!output.empty()) {
      const std::string_view part = output.substr(0, std::min(part_size, output.find('\n')));
      const bool ends_line = output.substr(part.size()).starts_with('\n');
      take(from, part, ends_line, heard);
      output.remove_prefix(part.size() + (ends_line ? 1 : 0));
    }
  } catch (const foul& caught) {
    require_printable(caught.what());
    return std::nullopt;
  }
  return heard;
}

template <class Reader>
bool is_understood(const std::string& output) {
  const auto at_once = heard_in_parts<Reader>(output, output.size());
  require(at_once == heard_in_parts<Reader>(output, 3), "it makes no difference where a pipe cuts a line");
  return at_once.has_value();
}

bool has_turn_move(const std::string& output) {
  const std::vector<std::string> moves{"keep 1 5", "keep 1", "bank", "0 to 3", "Größe"};
  const auto is_move = [&](std::string_view line) { return formats::move_in(line, moves).has_value(); };
  answer_sieve sieve;
  bool has_move = false;
  for (const std::string& line : split(output, '\n')) {
    require(formats::move_meant(line, moves).value_or(0) < moves.size(), "what is meant is a move");
    auto answer = sieve.answer_in(line, is_move);
    if (!answer && line.empty()) answer = sieve.take_doubtful_answer();
    require(!answer || is_move(*answer), "the sieve lets only answers through");
    has_move |= answer.has_value();
  }
  return has_move;
}

const catalogue& built_ins() {
  static const catalogue known;
  return known;
}

void print_again(const std::string& stored) {
  using namespace formats;
  const result played = formats::read_result(parse_result(stored), [](match& game, value table) {
    config::read_stored_rules(game, std::move(table), built_ins());
  });
  if (played.matches.empty()) return;
  write_text(played, {}, [](std::string_view text) { require_printable(std::string{text}); });
  const sink ignored = [](std::string_view) {};
  for (const auto write : {write_matches_csv, write_seats_csv, write_lengths_csv, write_notes_csv})
    write(played, ignored);
  for (const auto write : {write_ranking_csv, write_grades_csv})
    if (played.ranked) write(played, ignored);
  write_text(public_version(played, {}, built_ins()), {}, ignored);
}

std::size_t tags_in_page(const std::string& stored) {
  return std::ranges::count(formats::checked_page({stored, "fuzz.json"}), '<');
}

void draw(const std::string& stored) {
  static const std::size_t own_tags =
      tags_in_page(R"({"format":"dicegame-result/1","complete":true,"matches":[]})");
  require(tags_in_page(stored) == own_tags, "a stored file adds no markup to its page");
}

void resume(const std::string& stored) {
  const formats::checkpoint progress = formats::read_checkpoint(stored, "fuzz.checkpoint");
  const auto read_again = [&] {
    require(formats::read_checkpoint(write_checkpoint(progress), "again").done == progress.done,
            "saving a checkpoint again changes no tally");
  };
  require(accepts(read_again), "a checkpoint that was read can be saved again");
}

} // namespace

bool read_answers(const std::string& output) {
  return std::max({is_understood<formats::move_reader>(output), is_understood<formats::face_reader>(output),
                   has_turn_move(output)});
}

bool read_result(const std::string& stored) {
  formats::run_of(stored);
  accepts([&] { print_again(stored); });
  return accepts([&] { draw(stored); });
}

bool read_record(const std::string& stored) {
  formats::run_of(stored);
  const auto show = [](std::string_view told) { require_printable(std::string{told}); };
  const auto find_code = [](match& game) { config::find_code(game, built_ins()); };
  accepts([&] { formats::replay(stored, "fuzz.jsonl", runs::check_by_rules(find_code), show); });
  if (!accepts([&] { formats::replay(stored, "fuzz.jsonl", runs::check_by_rules(), show); })) return false;
  return accepts([&] { draw(stored); });
}

bool read_checkpoint(const std::string& stored) {
  const std::string sealed = stored + R"({"checksum": ")" + to_hex(fingerprint_of(stored)) + "\"}\n";
  return accepts([&] { resume(stored); }) || accepts([&] { resume(sealed); });
}

} // namespace dicegame::fuzz
