#include "system/keyboard.hpp"

#include "base/files.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>

namespace dicegame {

void keyboard::show(std::string_view text) const {
  make_room_();
  write_all(screen_, text); // if no one reads it, the narration finds that out next
}

void keyboard::show_once(std::uint64_t game, std::uint64_t event, std::string_view text) {
  const std::lock_guard lock{showing_};
  if (shown_.first == game && event < shown_.second) return;
  shown_ = {game, event + 1};
  show(text);
}

keyboard::reading keyboard::read_line(std::chrono::milliseconds wait) {
  const std::lock_guard lock{reading_};
  while (!ended_ && unread_.find('\n') == std::string::npos) {
    unread_.resize(std::min(unread_.size(), limits::typed_line_bytes));
    if (!fill(wait)) return {reading::nothing_yet};
  }
  if (unread_.empty()) {
    ended_ = isatty(STDIN_FILENO) == 0; // a terminal can go on after Ctrl-D, for a node's next game
    return {reading::end_of_input};
  }
  const std::size_t end = std::min(unread_.find('\n'), unread_.size());
  std::string line = unread_.substr(0, std::min(end, limits::typed_line_bytes));
  unread_.erase(0, end + 1);
  if (line.ends_with('\r')) line.pop_back();
  if (isatty(STDIN_FILENO) == 0 || isatty(screen_) == 0) show(printable(line) + '\n');
  return {reading::line, line};
}

bool keyboard::fill(std::chrono::milliseconds wait) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  if (poll(&input, 1, static_cast<int>(wait.count())) <= 0) return false;
  std::array<char, 4096> bytes;
  const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
  if (count < 0 && (errno == EINTR || errno == EAGAIN)) return false;
  ended_ = count <= 0;
  if (!ended_) unread_.append(bytes.data(), count);
  return true;
}

} // namespace dicegame
