#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>

namespace dicegame {

/// Standard input and the screen, shared by the humans who sit at them.
class keyboard {
public:
  struct reading {
    enum { nothing_yet, line, end_of_input } got;
    std::string text = {};
  };

  /// `screen` is a file descriptor. `make_room` clears it of whatever else is being shown.
  explicit keyboard(
      int screen, void (*make_room)() = [] {})
      : screen_(screen), make_room_(make_room) {}

  void show(std::string_view text) const;

  /// Shows the text unless that event of that game has been shown, by another human at this keyboard.
  void show_once(std::uint64_t game, std::uint64_t event, std::string_view text);

  /// Where the terminal does not echo the line, this shows it, so that a transcript reads the same from a
  /// pipe.
  reading read_line(std::chrono::milliseconds wait);

private:
  bool fill(std::chrono::milliseconds wait);

  int screen_;
  void (*make_room_)();
  std::mutex reading_;
  std::string unread_;
  bool ended_ = false;
  std::mutex showing_;
  std::pair<std::uint64_t, std::uint64_t> shown_;
};

} // namespace dicegame
