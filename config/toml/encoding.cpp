#include "config/toml/parser.hpp"

#include "base/text.hpp"
#include "config/toml/error_list.hpp"

#include <iconv.h>

#include <algorithm>

namespace dicegame::config {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr char dos_end_of_file = '\x1A';

// Without a mark the zero bytes tell, because TOML starts with an ASCII character.
const char* encoding_of(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32BE";
  if (bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[1] == 0)) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF") || bytes.starts_with('\0')) return "UTF-16BE";
  return "UTF-8";
}

struct decoded {
  std::string text; // up to the first byte that made no sense
  bool is_whole;
};

decoded to_utf8(std::string& bytes) {
  std::string text(2 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv_t converter = iconv_open("UTF-8", encoding_of(bytes));
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return {"", false};
  iconv(converter, &in, &unread, &out, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return {std::move(text), unread == 0};
}

std::string with_plain_line_ends(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '\r')
      plain += text[i];
    else if (!text.substr(i + 1).starts_with('\n'))
      plain += '\n';
  }
  return plain;
}

} // namespace

std::string plain_text(std::string bytes, const place& file) {
  const auto [decoded_text, is_whole] = to_utf8(bytes);
  if ((is_whole ? decoded_text : bytes).find('\0') != std::string::npos)
    give_up(file, "this is a binary file, not text; name a scenario in TOML, saved as UTF-8");
  std::string_view unmarked = decoded_text;
  while (unmarked.starts_with(byte_order_mark)) unmarked.remove_prefix(byte_order_mark.size());
  std::string text = with_plain_line_ends(unmarked);
  if (!is_whole) give_up(place_in(text, text.size(), file), "this is not UTF-8 text; save the file as UTF-8");
  if (text.ends_with(dos_end_of_file)) text.pop_back();
  return text;
}

void require_utf8(std::string_view text, const place& flag) {
  while (!text.empty()) {
    const std::size_t bytes = first_character(text).bytes;
    if (bytes == 0) give_up(flag, "this is not UTF-8 text; use a UTF-8 locale, or plain letters");
    text.remove_prefix(bytes);
  }
}

place place_in(std::string_view text, std::size_t offset, const place& file) {
  const std::string_view before = text.substr(0, offset);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  return {file.source, static_cast<std::uint32_t>(std::ranges::count(before, '\n') + 1),
          static_cast<std::uint32_t>(std::ranges::count_if(line, starts_character) + 1)};
}

} // namespace dicegame::config
