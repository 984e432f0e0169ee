#include "base/json.hpp"

#include "base/overloaded.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace dicegame {
namespace {

json from_table(const value::table& members) {
  json_object object;
  for (const member& each : members) object.add(each.key, each.content);
  return object;
}

} // namespace

json::json(double real) : text(std::isfinite(real) ? fmt::to_string(real) : "null") {}

json::json(std::string_view words) : text("\"") {
  while (!words.empty()) {
    const auto [code, bytes] = first_character(words);
    if (bytes == 0) // spelled as `printable` would, so that a replay reads the same
      text += fmt::format("\\\\x{:02x}", static_cast<unsigned>(code));
    else if (code == '"' || code == '\\')
      text += {'\\', words[0]};
    else if (code == '\n')
      text += "\\n";
    else if (is_control(code))
      text += fmt::format("\\u{:04x}", static_cast<unsigned>(code));
    else
      text += words.substr(0, bytes);
    words.remove_prefix(std::max<std::size_t>(bytes, 1));
  }
  text += '"';
}

json::json(const value& item)
    : json(std::visit(overloaded{[](const value::table& members) { return from_table(members); },
                                 [](const auto& other) { return json(other); }},
                      item.data)) {}

json json::verbatim(std::string text) {
  json same;
  same.text = std::move(text);
  return same;
}

json_object& json_object::add(std::string_view key, const json& content) {
  if (!members_.empty()) members_ += separator_;
  members_.append(json(key).text).append(": ").append(content.text);
  return *this;
}

} // namespace dicegame
