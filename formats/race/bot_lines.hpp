// The questions and answers of a program that plays the race.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace dicegame::formats {

/// Without a line end.
std::string race_question(std::uint64_t game, int target, int sides);

/// Reads a race program's lines word by word, because one can be far too long to hold. Throws foul.
class face_reader {
public:
  void take(std::string_view part, bool ends_line, const std::function<void(int face)>& on_face);

private:
  void end_word(const std::function<void(int face)>& on_face);

  std::string word_;
  std::size_t blanks_ = 0;
};

} // namespace dicegame::formats
