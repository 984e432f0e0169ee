#include "base/value.hpp"

#include "base/overloaded.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace dicegame {
namespace {

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') quoted += '\\';
    const bool is_control = static_cast<unsigned char>(c) < 0x20 || c == 0x7F;
    quoted += is_control ? fmt::format("\\u{:04x}", static_cast<int>(c)) : std::string{c};
  }
  return quoted + '"';
}

std::string toml_key(const std::string& key) {
  const auto is_bare = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; };
  return !key.empty() && std::all_of(key.begin(), key.end(), is_bare) ? key : toml_string(key);
}

bool is_list_of_tables(const value& item) {
  const auto* items = item.as<value::list>();
  return items != nullptr && !items->empty() &&
         std::all_of(items->begin(), items->end(), [](const value& each) { return each.as<value::table>(); });
}

// What a table is about comes first, and the rest by name.
std::vector<const member*> in_writing_order(const value& table) {
  std::vector<const member*> members;
  for (const member& each : *table.as<value::table>()) members.push_back(&each);
  const auto rank = [](const member* each) {
    const std::string_view key = each->key;
    const bool names_it = key == "title" || key == "kind" || key == "name" || key == "label";
    return std::pair{names_it ? 0 : key == "strategy" ? 1 : 2, key};
  };
  std::sort(members.begin(), members.end(), [&](auto* a, auto* b) { return rank(a) < rank(b); });
  return members;
}

void write_table(std::string& out, const value& table, const std::string& prefix) {
  const auto members = in_writing_order(table);
  for (const member* each : members)
    if (!each->content.as<value::table>() && !is_list_of_tables(each->content))
      out += fmt::format("{} = {}\n", toml_key(each->key), to_toml(each->content));
  for (const member* each : members) {
    const std::string path = prefix + toml_key(each->key);
    if (each->content.as<value::table>()) {
      out += fmt::format("\n[{}]\n", path);
      write_table(out, each->content, path + ".");
    } else if (is_list_of_tables(each->content)) {
      for (const value& item : *each->content.as<value::list>()) {
        out += fmt::format("\n[[{}]]\n", path);
        write_table(out, item, path + ".");
      }
    }
  }
}

} // namespace

const value* value::find(std::string_view key) const {
  if (const auto* members = as<table>())
    for (const member& each : *members)
      if (each.key == key) return &each.content;
  return nullptr;
}

value* value::find(std::string_view key) {
  return const_cast<value*>(std::as_const(*this).find(key));
}

value& value::set(std::string_view key, value content) {
  if (value* old = find(key)) return *old = std::move(content);
  const place written = content.where;
  return std::get<table>(data).emplace_back(member{std::string{key}, std::move(content), written}).content;
}

void value::erase(std::string_view key) {
  std::erase_if(std::get<table>(data), [&](const member& each) { return each.key == key; });
}

std::string to_toml(const value& item) {
  std::vector<std::string> parts;
  return std::visit(overloaded{[](bool flag) { return fmt::to_string(flag); },
                               [](std::int64_t whole) { return fmt::to_string(whole); },
                               [](double real) {
                                 const std::string text = fmt::to_string(real);
                                 return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
                               },
                               [](const std::string& text) { return toml_string(text); },
                               [&](const value::list& items) {
                                 for (const value& each : items) parts.push_back(to_toml(each));
                                 return fmt::format("[{}]", fmt::join(parts, ", "));
                               },
                               [&](const value::table& members) {
                                 for (const member& each : members)
                                   parts.push_back(toml_key(each.key) + " = " + to_toml(each.content));
                                 return fmt::format("{{{}}}", fmt::join(parts, ", "));
                               }},
                    item.data);
}

std::string to_toml_document(const value& table) {
  std::string out;
  write_table(out, table, "");
  return out.starts_with('\n') ? out.substr(1) : out;
}

} // namespace dicegame
