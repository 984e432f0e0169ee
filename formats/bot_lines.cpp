#include "formats/bot_lines.hpp"

#include "base/text.hpp"
#include "formats/json.hpp"
#include "games/foul.hpp"

#include <fmt/format.h>

#include <charconv>

namespace dicegame::formats {
namespace {

void append_number(std::string& out, std::integral auto number) {
  const fmt::format_int digits{number};
  out.append(digits.data(), digits.size());
}

[[noreturn]] void blame_endless_line() {
  throw foul{fmt::format("wrote over {} bytes and did not end its line; end each answer with a newline",
                         grouped(limits::answer_bytes))};
}

} // namespace

std::string greeting(const match& game, const contender& plays, std::uint64_t key) {
  return json_object{}
      .add("protocol", "dicegame-bot/1")
      .add("game", std::visit([](const auto& rules) { return describe(rules); }, game.rules))
      .add("seats", game.players.size())
      .add("options", plays.options)
      .add("seed", key % limits::picked_seed)
      .line();
}

std::string race_question(std::uint64_t game, int target, int sides) {
  return fmt::format("{} {} {}", game, target, sides);
}

void append_pig_question(std::string& out, std::uint64_t game, const pig::position& at) {
  append_number(out, game);
  append_number(out += ' ', at.turn_total);
  append_number(out += ' ', at.own_score);
  for (int next = 0; next + 1 < at.seats; ++next) append_number(out += ' ', int{at.others[next]});
}

std::optional<pig::move> move_reader::take(std::string_view part, bool ends_line) {
  if (line_.size() + part.size() > limits::answer_bytes) blame_endless_line();
  line_ += part;
  if (!ends_line) return std::nullopt;
  const std::string line = std::exchange(line_, {});
  const std::string word = keyword(trimmed(line));
  if (word == "roll" || word == "r") return pig::move::roll;
  if (word == "hold" || word == "h") return pig::move::hold;
  throw foul{"answered " + in_quotes(line) + ", which is no move; print roll or hold"};
}

void face_reader::take(std::string_view part, bool ends_line, const std::function<void(int)>& on_face) {
  for (const char letter : part) {
    const bool is_blank = letter == ' ' || letter == '\t' || letter == '\r';
    is_blank ? end_word(on_face) : word_.push_back(letter);
    blanks_ = is_blank ? blanks_ + 1 : 0;
    if (word_.size() > limits::answer_bytes || blanks_ > limits::answer_bytes) blame_endless_line();
  }
  if (!ends_line) return;
  end_word(on_face);
  blanks_ = 0;
}

void face_reader::end_word(const std::function<void(int)>& on_face) {
  if (word_.empty()) return;
  const std::string word = std::exchange(word_, {});
  int face = 0;
  const auto read = std::from_chars(word.data(), word.data() + word.size(), face);
  if (read.ec != std::errc{} || read.ptr != word.data() + word.size())
    throw foul{"answered " + in_quotes(word) +
               ", which is not a face; print whole numbers with spaces between them"};
  on_face(face);
}

} // namespace dicegame::formats
