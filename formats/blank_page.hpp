#pragma once

namespace dicegame::formats {

struct page_halves {
  const char* before_data;
  const char* after_data;
};

/// The build makes it from page/ and the chart library.
extern const page_halves blank_page;

} // namespace dicegame::formats
