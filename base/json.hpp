// Writing JSON. We lay it out ourselves, so that it streams and a player takes one line.
#pragma once

#include "base/value.hpp"

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace dicegame {

/// The text of one JSON value. It is valid, and safe for a terminal, whatever bytes went in.
struct json {
  json() = default;
  json(bool flag) : text(flag ? "true" : "false") {}
  json(std::integral auto whole) : text(std::to_string(whole)) {}
  json(double real); // null unless it is finite
  json(std::string_view words);
  json(const std::string& words) : json(std::string_view{words}) {}
  json(const char* words) : json(std::string_view{words}) {}
  json(const value& item);

  template <class T>
  json(const std::optional<T>& item) : json(item ? json(*item) : json()) {}

  template <class T>
  json(const std::vector<T>& items) : text("[") {
    for (const T& item : items) text.append(text.size() > 1 ? ", " : "").append(json(item).text);
    text += ']';
  }

  /// `text` is already JSON.
  static json verbatim(std::string text);

  std::string text = "null";
};

class json_object {
public:
  explicit json_object(std::string_view separator = ", ") : separator_(separator) {}

  json_object& add(std::string_view key, const json& content);
  json_object& add_if(bool wanted, std::string_view key, const json& content) {
    return wanted ? add(key, content) : *this;
  }

  /// Without the braces, for a caller that streams more members.
  const std::string& members() const { return members_; }
  std::string line() const { return '{' + members_ + "}\n"; }
  operator json() const { return json::verbatim('{' + members_ + '}'); }

private:
  std::string_view separator_;
  std::string members_;
};

} // namespace dicegame
