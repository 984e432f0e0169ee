// The libFuzzer program. tools/fuzz builds and runs it.
#include "tests/fuzz/readers.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <random>

namespace {

const dicegame::fuzz::reader& chosen_reader() {
  const char* const wanted = std::getenv("DICEGAME_READER");
  for (const auto& each : dicegame::fuzz::readers)
    if (wanted != nullptr && std::string_view{wanted} == each.name) return each;
  std::cerr << "set DICEGAME_READER to the name of a folder in tests/fuzz/cases\n";
  std::_Exit(2);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const auto& reader = chosen_reader();
  reader.read({bytes, bytes + size});
  return 0;
}

// Most changes to bytes only misspell a key. This moves a whole line or a whole value, which gets further.
extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* one, std::size_t one_size,
                                                 const std::uint8_t* other, std::size_t other_size,
                                                 std::uint8_t* out, std::size_t room, unsigned seed) {
  std::minstd_rand draw{seed};
  std::vector<std::string> lines = dicegame::split(std::string{one, one + one_size}, '\n');
  const std::vector<std::string> gifts = dicegame::split(std::string{other, other + other_size}, '\n');
  const std::string& gift = gifts[draw() % gifts.size()];
  std::string& line = lines[draw() % lines.size()];
  line = draw() % 2 == 0 ? line + '\n' + gift
                         : line.substr(0, line.find('=') + 1) + gift.substr(gift.find('=') + 1);
  std::string text;
  for (const std::string& each : lines) text += each + '\n';
  return std::copy_n(text.begin(), std::min(text.size() - 1, room), out) - out;
}
