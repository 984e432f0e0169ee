// The lines that a program reads and writes. docs/programs.md describes them.
#pragma once

#include "games/match.hpp"

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace dicegame::formats {

/// The first line, with its line end.
std::string greeting(const match& game, const contender& plays, std::uint64_t key);

/// These two have no line end.
std::string race_question(std::uint64_t game, int target, int sides);
void append_pig_question(std::string& out, std::uint64_t game, const pig::position& at);

/// Reads a Pig program's lines, in as many parts as they come in. Throws foul.
class move_reader {
public:
  /// Gives the move once its line has ended.
  std::optional<pig::move> take(std::string_view part, bool ends_line);

private:
  std::string line_;
};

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
