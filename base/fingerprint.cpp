#include "base/fingerprint.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <fstream>

namespace dicegame {

fingerprint fingerprint_of(std::string_view text, fingerprint before) {
  for (const char c : text) before = (before ^ static_cast<unsigned char>(c)) * 0x100'0000'01b3;
  return before;
}

std::optional<fingerprint> fingerprint_of_file(const std::filesystem::path& file) {
  std::error_code unknown;
  if (!std::filesystem::is_regular_file(file, unknown)) return std::nullopt;
  std::ifstream input{file, std::ios::binary};
  fingerprint print = fingerprint_of_nothing;
  for (std::array<char, 1 << 16> chunk; input.read(chunk.data(), chunk.size()).gcount() > 0;)
    print = fingerprint_of(std::string_view{chunk.data(), static_cast<std::size_t>(input.gcount())}, print);
  return input.eof() ? std::optional{print} : std::nullopt;
}

fingerprint fingerprint_of_files(const std::vector<std::filesystem::path>& files, fingerprint before) {
  for (const std::filesystem::path& file : files)
    before = fingerprint_of(to_hex(fingerprint_of_file(file).value_or(0)), before);
  return before;
}

std::string to_hex(fingerprint print) {
  return fmt::format("{:016x}", print);
}

std::optional<fingerprint> from_hex(std::string_view digits) {
  fingerprint print = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), print, 16);
  return to_hex(print) == digits ? std::optional{print} : std::nullopt;
}

} // namespace dicegame
