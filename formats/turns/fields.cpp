#include "formats/turns/fields.hpp"

#include <algorithm>

namespace dicegame::formats {
namespace {

/// Lists lose their outer brackets, and text its quotes.
std::string field_text(const value& content) {
  if (const auto* const text = content.as<std::string>()) return *text;
  if (const auto* const flag = content.as<bool>()) return *flag ? "yes" : "no";
  const auto* const items = content.as<value::list>();
  if (items == nullptr) return to_toml(content);
  std::string text;
  for (const value& each : *items) {
    if (&each != &items->front()) text += ", ";
    text += each.as<value::list>() != nullptr ? '(' + field_text(each) + ')' : field_text(each);
  }
  return items->empty() ? "–" : text;
}

turns::board::cell text_cell(std::string text) {
  return {turns::board::part{std::move(text)}};
}

turns::board::cell heading_cell(std::string name) {
  std::ranges::replace(name, '_', ' ');
  return text_cell(std::move(name));
}

turns::board::cell field_cell(const std::string& name, const value& content) {
  const auto* const faces = content.as<value::list>();
  if (name != "dice" || faces == nullptr || faces->empty()) return text_cell(field_text(content));
  turns::board::cell dice;
  for (const value& face : *faces) dice.push_back({field_text(face), turns::board::part::kind::die});
  return dice;
}

/// The sum of the numbers in it, at any depth.
std::int64_t total_of(const value& content) {
  if (const auto* const number = content.as<std::int64_t>()) return *number;
  std::uint64_t total = 0; // which may wrap
  if (const auto* const items = content.as<value::list>())
    for (const value& each : *items) total += total_of(each);
  return static_cast<std::int64_t>(total);
}

/// How well a field by seat would stand for the scores, where 0 is not at all.
int likeness_to_scores(const std::string& name, const value& first_item) {
  if (first_item.as<std::int64_t>() != nullptr) return name.starts_with("score") ? 3 : 2;
  const auto* const items = first_item.as<value::list>();
  return items != nullptr && !items->empty() && items->front().as<std::int64_t>() != nullptr ? 1 : 0;
}

} // namespace

field_layout::field_layout(const turns::scene& opening, int players, int first_player)
    : players_(players), first_player_(first_player) {
  int best = 0;
  for (const member& each : *opening.fields.as<value::table>()) {
    const auto* const items = each.content.as<value::list>();
    if (items == nullptr || std::ssize(*items) != players) continue;
    by_seat_.push_back(each.key);
    const int likeness = likeness_to_scores(each.key, items->front());
    if (likeness > best && opening.points.empty()) score_field_ = each.key;
    best = std::max(best, likeness);
  }
}

turns::board field_layout::board_of(const turns::scene& shown) const {
  if (shown.drawn) return *shown.drawn;
  turns::board::paragraph others;
  for (const member& each : *shown.fields.as<value::table>())
    if (items_by_seat(each.key, shown) == nullptr)
      others.push_back({heading_cell(each.key), field_cell(each.key, each.content)});
  turns::board laid_out{{players_table(shown), others}};
  std::erase(laid_out.paragraphs, turns::board::paragraph{});
  return laid_out;
}

std::vector<std::int64_t> field_layout::scores_of(const turns::scene& shown) const {
  const value::list* const items = items_by_seat(score_field_, shown);
  if (items == nullptr && std::ssize(shown.points) != players_) return {};
  std::vector<std::int64_t> scores(players_);
  for (int player = 0; player < players_; ++player)
    scores[player] = items != nullptr ? total_of((*items)[seat_of(player)]) : shown.points[seat_of(player)];
  return scores;
}

const value::list* field_layout::items_by_seat(const std::string& name, const turns::scene& shown) const {
  const value* const content = shown.fields.find(name);
  if (content == nullptr || std::ranges::count(by_seat_, name) == 0) return nullptr;
  const auto* const items = content->as<value::list>();
  return items != nullptr && std::ssize(*items) == players_ ? items : nullptr;
}

turns::board::paragraph field_layout::players_table(const turns::scene& shown) const {
  turns::board::paragraph rows{turns::board::row(1)};
  for (int player = 0; player < players_; ++player)
    rows.emplace_back(1, turns::board::cell{turns::board::part{"", turns::board::part::kind::name, player}});
  const auto add_column = [&](const std::string& name, const auto& by_seat) {
    rows.front().push_back(heading_cell(name));
    for (int player = 0; player < players_; ++player)
      rows[player + 1].push_back(field_cell(name, by_seat[seat_of(player)]));
  };
  if (std::ssize(shown.points) == players_) add_column("points", shown.points);
  for (const std::string& name : by_seat_)
    if (const value::list* const items = items_by_seat(name, shown)) add_column(name, *items);
  return rows.front().size() > 1 ? rows : turns::board::paragraph{};
}

} // namespace dicegame::formats
