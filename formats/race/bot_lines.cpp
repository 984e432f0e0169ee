#include "formats/race/bot_lines.hpp"

#include "base/text.hpp"
#include "formats/bot_lines.hpp"

#include <fmt/format.h>

#include <charconv>

namespace dicegame::formats {

std::string race_question(std::uint64_t game, int target, int sides) {
  return fmt::format("{} {} {}", game, target, sides);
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
