#include "config/toml/error_list.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace dicegame::config {
namespace {

std::string source_of(const place& where) {
  return where.source ? *where.source : "the scenario";
}

std::string error_line(const std::string& source, std::uint32_t line, std::uint32_t column,
                       const std::string& message) {
  if (line == 0) return fmt::format("{}: {}", printable(source), message);
  return fmt::format("{}:{}:{}: {}", printable(source), line, column, message);
}

} // namespace

void error_list::add(const place& where, std::string message) {
  found_.insert({where.line, where.column, source_of(where), std::move(message)});
}

void error_list::add_new_places(const error_list& more) {
  std::vector<problem> fresh;
  for (const problem& each : more.found_) {
    const auto next = found_.lower_bound({each.line, each.column, each.source, ""});
    const bool is_known = next != found_.end() && next->line == each.line && next->column == each.column &&
                          next->source == each.source;
    if (!is_known) fresh.push_back(each);
  }
  found_.insert(fresh.begin(), fresh.end());
}

void error_list::throw_if_any() const {
  if (found_.empty()) return;
  std::vector<std::string> lines;
  for (const problem& each : found_) {
    if (lines.size() == limits::errors_shown) {
      lines.push_back("and " + counted(found_.size() - limits::errors_shown, "more error"));
      break;
    }
    lines.push_back(error_line(each.source, each.line, each.column, each.message));
  }
  throw bad_input{fmt::to_string(fmt::join(lines, "\n"))};
}

place place_named(std::string name) {
  return {std::make_shared<const std::string>(std::move(name))};
}

void give_up(const place& where, const std::string& message) {
  throw bad_input{error_line(source_of(where), where.line, where.column, message)};
}

} // namespace dicegame::config
