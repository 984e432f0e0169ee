// What the page's script is given, from either kind of stored file.
#pragma once

#include "formats/page/page.hpp"
#include "formats/stored/field.hpp"

#include <string>

namespace dicegame::formats {

struct report_data {
  json_object members;
  std::string command; // runs the page's own scenario, once that is saved as `saved_scenario`
};

inline constexpr const char* saved_scenario = "scenario.toml";

json facts_json(const game_facts& facts);
report_data data_of_result(std::string_view stored, const std::string& file_name);
stored_run run_of_result(std::string_view stored);
report_data data_of_record(const report_content& content);

std::string page_with(const json_object& data);

/// The build makes it from page.html, the style sheets, the scripts and the chart library.
extern const char* const blank_page;

} // namespace dicegame::formats
