// Reading and showing the text that users write.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dicegame {

struct character {
  char32_t code;
  std::size_t bytes; // 0 if the text is not UTF-8 here
};

/// `text` must not be empty.
character first_character(std::string_view text);
bool is_control(char32_t code);
constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

/// Valid UTF-8 with every control character, and every byte that is not UTF-8, spelled out as an escape.
std::string printable(std::string_view text);

/// The same, but line ends stay line ends.
std::string printable_lines(std::string_view text);

/// Printable, with invisible characters spelled out too, in double quotes, and cut short if it would swamp a
/// message.
std::string in_quotes(std::string_view text);

/// The columns that printable text takes in a terminal.
std::size_t display_width(std::string_view text);

/// One word of a shell command, quoted if it has to be.
std::string shell_word(std::string_view text);
/// For the end of a message about a path that was not found. Empty unless it starts with `~`.
std::string tilde_remark(std::string_view path);

/// A type or a function as C++ spells it, from the name that the linker knows.
std::string demangled(const std::string& name);

/// For an exception that is being handled.
std::string what_was_thrown();

std::string_view trimmed(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);

/// `Hold_At` and `hold at` both become `hold-at`.
std::string keyword(std::string_view text);

/// It is equal for texts that differ only in case, in the form of a letter, or by invisible characters.
std::string folded_case(const std::string& printable_text);

/// "a", "a and b", "a, b and c".
std::string listed(std::span<const std::string> items, std::string_view last_word = "and");

/// How many bytes must be added, removed or replaced (Levenshtein).
std::size_t edit_distance(std::string_view from, std::string_view to);

/// The one of `known` that `typed` is most likely a slip for. Null if none is close.
const std::string* closest_to(std::string_view typed, std::span<const std::string> known);

/// `did you mean "x"?` if one of `known` is close to `typed`, and else the whole choice.
std::string suggestion(std::string_view typed, std::span<const std::string> known);

/// Its place in `known`, as it is spelled or else as a keyword. Throws bad_input, which starts with
/// `refusal`.
std::size_t place_of_name(const std::string& typed, std::span<const std::string> known,
                          std::string_view refusal);

/// 1234567 becomes "1,234,567".
std::string grouped(std::uint64_t number);

/// "1 game", "2,000 games".
std::string counted(std::uint64_t number, std::string_view one, std::string_view many = {});

/// The next number in `text`, or 0 if there is none. Leaves `text` at the number after that. It allocates
/// nothing.
std::size_t take_number(std::string_view& text);

/// Reads 1000000, 1_000_000 or 1e6.
std::optional<std::uint64_t> parse_count(std::string_view text);

/// Reads 500MB or 1.5GB, from 1MB on.
std::optional<std::size_t> parse_size(std::string_view text);

/// Reads 300ms, 1.5s, 5min or 2h.
std::optional<std::chrono::microseconds> parse_duration(std::string_view text);
std::string spoken_duration(std::chrono::duration<double> time);

} // namespace dicegame
