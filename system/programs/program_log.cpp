#include "system/programs/program_log.hpp"

namespace dicegame {

program_log::~program_log() {
  if (!unfinished_line_.empty()) out_(unfinished_line_ + '\n');
}

// In whole lines, since a player's matches may run at once.
void program_log::add(std::string_view text) {
  tail_.add(text);
  bytes_ += text.size();
  unfinished_line_ += text;
  if (unfinished_line_.size() > limits::logged_line_bytes && !text.ends_with('\n')) unfinished_line_ += '\n';
  const std::size_t whole = unfinished_line_.rfind('\n') + 1;
  if (whole > 0) out_(std::string_view{unfinished_line_}.substr(0, whole));
  unfinished_line_.erase(0, whole);
}

} // namespace dicegame
