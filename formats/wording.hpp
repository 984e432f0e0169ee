#pragma once

namespace dicegame::formats {

/// How a game's length is spoken of in a table of results.
struct length_words {
  const char* measure;
  const char* unit;
};

} // namespace dicegame::formats
