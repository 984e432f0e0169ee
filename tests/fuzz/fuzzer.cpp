// The libFuzzer program. tools/fuzz builds and runs it.
#include "tests/fuzz/readers.hpp"

#include <cstdint>
#include <cstdlib>
#include <iostream>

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
