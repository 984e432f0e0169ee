#include "formats/report.hpp"

#include "formats/blank_page.hpp"
#include "formats/pig.hpp"
#include "formats/report_data.hpp"

#include <fmt/format.h>

namespace dicegame::formats {
namespace {

bool is_record(std::string_view stored) {
  return is_kind_of(field::try_parse(take_line(stored)), record_format);
}

} // namespace

std::string report_page(const report_content& content) {
  report_data data = is_record(content.stored) ? data_of_record(content.stored, content.file_name)
                                               : data_of_result(content.stored, content.file_name);
  std::vector<json> policies;
  policies.reserve(content.policies.size());
  for (const solved_player& solved : content.policies) policies.push_back(policy_json(solved));
  const std::string own_command =
      fmt::format("# with the scenario below saved as {}\n{}", saved_scenario, data.command);
  data.members.add("policies", policies)
      .add("command", content.command.empty() ? own_command : content.command);

  // JSON has a `<` only inside a string, where the escape means the same but cannot end the script element.
  std::string page = blank_page.before_data;
  for (const char c : data.members.line()) page += c == '<' ? "\\u003c" : std::string_view{&c, 1};
  page += blank_page.after_data;
  return page;
}

} // namespace dicegame::formats
