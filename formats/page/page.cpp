#include "formats/page/page.hpp"

#include "formats/figures.hpp"
#include "formats/page/data.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

namespace dicegame::formats {

bool is_record(std::string_view stored) {
  return is_kind_of(field::try_parse(take_line(stored)), record_format);
}

json facts_json(const game_facts& facts) {
  return json_object{}
      .add("title", facts.title)
      .add("takes_turns", facts.takes_turns)
      .add("has_fixed_buckets", facts.has_fixed_buckets)
      .add("player_measures", facts.player_measures())
      .add("alone", name_of(facts.alone))
      .add("length_key", facts.length_key)
      .add("length_name", facts.length_name)
      .add("length_unit", facts.length_unit);
}

json policy_left_out(const std::string& why) {
  return json_object{}.add("left_out", why + "; `dicegame odds --policy NAME` writes any as a table.");
}

std::optional<stored_run> run_of(std::string_view stored) {
  try {
    if (!is_record(stored)) return run_of_result(stored);
    const field header = field::parse(take_line(stored));
    stored_run run{.scenario = header.text_at("scenario"),
                   .only_match = header["match"].whole<std::uint64_t>(),
                   .kind = header["game"].text_at("kind")};
    for (const field& each : header["players"].items(1, limits::race_players))
      run.strategies.insert(each.text_at("strategy"));
    return run;
  } catch (const bad_input&) {
    return std::nullopt;
  }
}

std::string report_page(const report_content& content) {
  report_data data =
      is_record(content.stored) ? data_of_record(content) : data_of_result(content.stored, content.file_name);
  data.members.add("policies", content.policies)
      .add("command", fmt::format("# with the scenario below saved as {}\n{}", saved_scenario, data.command));
  return page_with(data.members);
}

// JSON has a `<` only inside a string, where the escape means the same but cannot end the script element.
std::string page_with(const json_object& data) {
  constexpr std::string_view placeholder = "{{data}}";
  const std::string_view blank = blank_page;
  const std::size_t place = blank.find(placeholder);
  std::string page{blank.substr(0, place)};
  for (const char c : data.line()) page += c == '<' ? "\\u003c" : std::string_view{&c, 1};
  page += blank.substr(place + placeholder.size());
  return page;
}

} // namespace dicegame::formats
