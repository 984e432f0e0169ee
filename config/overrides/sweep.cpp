#include "config/overrides/sweep.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "config/toml/key_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace dicegame::config {
namespace {

// Fewer than a double has, so that three steps of 0.1 give 0.3.
constexpr int significant_digits = 13;
constexpr double step_tolerance = 1e-9;

bool is_whole(double number) {
  return number == std::floor(number);
}

double rounded(double number, int decimals) {
  const std::string digits = fmt::format("{:.{}f}", number, decimals);
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number == 0 ? 0 : number; // never -0
}

value plain_number(double number) {
  return is_whole(number) ? value{static_cast<std::int64_t>(number)} : value{number};
}

// game.goal = [...] and "game.goal" = [...] are the same path.
void flatten(const value& table, const std::string& prefix, value::table& paths) {
  for (const member& each : *table.as<value::table>()) {
    const auto* inner = each.content.as<value::table>();
    if (inner != nullptr && !inner->empty() && !swept_values::is_range(each.content))
      flatten(each.content, prefix + each.key + ".", paths);
    else
      paths.push_back({prefix + each.key, each.content, each.where});
  }
}

value::table take_written_paths(value& tree, const set_flags& flags, error_list& errors) {
  value::table paths;
  key_reader top{tree, errors};
  if (const value* table = top.table("sweep")) {
    flatten(*table, "", paths);
    if (paths.empty())
      top.fail("sweep", "[sweep] is empty; add a line such as game.sides = [4, 6], or remove it");
  }
  tree.erase("sweep");
  std::ranges::stable_sort(paths, {}, [](const member& each) {
    return std::pair{each.where.line, each.where.column};
  });
  for (const member& flag : flags.swept()) {
    const auto old =
        std::ranges::find_if(paths, [&](const member& each) { return same_key(each.key, flag.key); });
    (old != paths.end() ? *old : paths.emplace_back()) = flag;
  }
  return paths;
}

// Results are laid out by these, or leave them out.
const char* why_fixed(const target& at, value& tree) {
  const auto is = [&](std::string_view key) { return same_key(at.keys.front(), key); };
  if (is("games") && at.list.empty()) return "every match plays the same number";
  if (is("seed") && at.list.empty()) return "a sweep's matches share their dice";
  const char* const same_throughout = "it must be the same in every match";
  if (at.is_of_players()) {
    const bool changes_tables = is("count") && find_member(tree, "tournament") != nullptr;
    const bool is_of_seat = is("node") || is("isolate") || is("timeout") || is("time_budget");
    return changes_tables || is_of_seat || is("name") || is("each") || is("file") ? same_throughout : nullptr;
  }
  if (!at.list.empty()) return is("label") ? same_throughout : nullptr;
  if (is("game")) return at.keys.size() == 1 || same_key(at.keys[1], "kind") ? same_throughout : nullptr;
  return is("title") || is("best") || is("until_clear") || is("plugins") || is("tournament") ||
                 is("player") || is("sweep")
             ? same_throughout
             : nullptr;
}

// Whether the two could write to the same key, or one within the other.
bool overlap(const target& one, const target& other) {
  const auto agree = [](const std::vector<std::string>& a, const std::vector<std::string>& b) {
    const auto [a_rest, b_rest] = std::ranges::mismatch(a, b, same_key);
    return a_rest == a.end() || b_rest == b.end();
  };
  if (one.list.empty() != other.list.empty())
    return one.list.empty() ? agree(one.keys, other.list) : agree(one.list, other.keys);
  const auto is_shared = [&](std::size_t index) { return std::ranges::binary_search(other.picked, index); };
  return agree(one.list, other.list) && agree(one.keys, other.keys) &&
         (one.list.empty() || std::ranges::any_of(one.picked, is_shared));
}

} // namespace

std::optional<swept_values> swept_values::read(value written, error_list& errors) {
  swept_values values;
  values.written_ = std::move(written);
  if (is_range(values.written_)) return values.read_range(errors) ? std::optional{values} : std::nullopt;
  if (const auto* items = values.written_.as<value::list>(); items != nullptr && !items->empty()) {
    values.size_ = static_cast<double>(items->size());
    return values;
  }
  errors.add(values.written_.where,
             fmt::format("a sweep cannot take {}; give it a list such as [1, 2, 3], or a range such as "
                         "{{ from = 1, to = 50, step = 1 }}",
                         shown(values.written_)));
  return std::nullopt;
}

bool swept_values::is_range(const value& written) {
  const auto* members = written.as<value::table>();
  return members != nullptr && std::ranges::any_of(*members, [](const member& each) {
           const bool is_single = !each.content.as<value::list>() && !each.content.as<value::table>();
           return is_single &&
                  (same_key(each.key, "from") || same_key(each.key, "to") || same_key(each.key, "step"));
         });
}

value swept_values::at(std::uint64_t index) const {
  if (const auto* items = written_.as<value::list>()) return (*items)[index];
  const double number = from_ + static_cast<double>(index) * step_;
  value item = decimals_ == 0 ? plain_number(number) : value{rounded(number, decimals_)};
  item.where = written_.where;
  return item;
}

void swept_values::respell(std::uint64_t index, const value& canonical) {
  if (auto* items = written_.as<value::list>()) (*items)[index] = canonical;
}

bool swept_values::read_range(error_list& errors) {
  key_reader keys{written_, errors};
  const auto from = keys.real("from", -limits::range_end, limits::range_end);
  const auto to = keys.real("to", -limits::range_end, limits::range_end);
  step_ = keys.real("step", -limits::range_end, limits::range_end).value_or(step_);
  keys.refuse_the_rest("in a range");
  for (const char* end : {"from", "to"})
    if (!keys.has(end)) keys.fail(end, fmt::format("this range has no \"{0}\"; add {0} = N", end));
  if (!from || !to || keys.is_wrong("step")) return false;
  if (step_ == 0 || (*to - *from) / step_ < 0) {
    keys.fail("step", fmt::format("steps of {} never get from {} to {}; use a step {} 0", step_, *from, *to,
                                  *to < *from ? "below" : "above"));
    return false;
  }

  from_ = *from;
  const bool is_exact = is_whole(from_) && is_whole(step_);
  size_ = std::floor((*to - from_) / step_ + (is_exact ? 0 : step_tolerance)) + 1;
  const double largest = std::max({std::abs(from_), std::abs(*to), std::abs(step_)});
  if (!is_exact)
    decimals_ = std::max(1, significant_digits - static_cast<int>(std::ceil(std::log10(largest))));
  written_.data =
      value::table{{"from", plain_number(from_)}, {"to", plain_number(*to)}, {"step", plain_number(step_)}};
  return true;
}

sweep::sweep(value& tree, const set_flags& flags, context& given, error_list& errors) {
  const member* table = find_member(tree, "sweep");
  if (table != nullptr) where_ = table->where;
  const value::table written = take_written_paths(tree, flags, errors);
  if (!where_.source && !written.empty()) where_ = written.front().where;
  if (written.size() > limits::swept_paths) {
    errors.add(where_, fmt::format("the sweep has {} paths, and the limit is {}; remove some",
                                   grouped(written.size()), limits::swept_paths));
    return;
  }
  for (const member& each : written) single_out(tree, each.key, given);
  for (const member& each : written) add(each, tree, flags, given, errors);
  if (points() > limits::matches) return;
  for (std::size_t i = axes_.size(); i-- > 1;)
    axes_[i - 1].stride = axes_[i].stride * static_cast<std::uint64_t>(axes_[i].values.size());
}

void sweep::add(const member& written, value& tree, const set_flags& flags, const context& given,
                error_list& errors) {
  const auto values = swept_values::read(written.content, errors);
  const auto at = find_target(tree, written, given, errors);
  if (!at) return;
  const auto refuse = [&](const std::string& why) {
    errors.add(written.where, fmt::format("{} cannot be swept: {}", in_quotes(written.key), why));
  };
  if (const char* why = why_fixed(*at, tree))
    return refuse(fmt::format("{}; set it once, outside [sweep]", why));
  for (const axis& earlier : axes_)
    if (overlap(earlier.at, *at))
      return refuse(in_quotes(earlier.path) + " sweeps it already; remove one of the two");

  const std::vector<value*> now = values_at(tree, *at);
  const auto is_set = [&](const value* each) { return each != nullptr && flags.gave(*each); };
  const auto is_partly_set = [&](const value* each) { return each != nullptr && flags.gave_part_of(*each); };
  if (std::ranges::all_of(now, is_set) && !flags.gave(written.content)) return; // the flag beats the file
  if (std::ranges::any_of(now, is_partly_set))
    return refuse("a flag sets some of it; set the whole of this path, or drop the flag");
  if (!values) return;
  axes_.push_back({written.key, written.where, *at, *values});
  assign(tree, *at, values->at(0), written.where);
}

double sweep::points() const {
  double product = 1;
  for (const axis& each : axes_) product *= each.values.size();
  return product;
}

void sweep::move_to(std::uint64_t point, value& tree) const {
  for (const axis& each : axes_) assign(tree, each.at, each.values.at(each.index_at(point)), each.where);
}

void sweep::respell(std::uint64_t point, value& tree) {
  for (axis& each : axes_) {
    if (point == 0) each.path = spelled(tree, each.at);
    const bool is_first_use = point == each.index_at(point) * each.stride;
    if (is_first_use) each.values.respell(each.index_at(point), *values_at(tree, each.at).front());
  }
}

value sweep::parameters(value& tree) const {
  value::table chosen;
  for (const axis& each : axes_) chosen.push_back({each.path, *values_at(tree, each.at).front()});
  return chosen;
}

std::vector<std::string> sweep::paths() const {
  std::vector<std::string> all;
  all.reserve(axes_.size());
  for (const axis& each : axes_) all.push_back(each.path);
  return all;
}

std::string sweep::to_toml_table() const {
  std::string text = empty() ? "" : "\n[sweep]\n";
  for (const axis& each : axes_)
    text += fmt::format("{} = {}\n", to_toml(each.path), to_toml(each.values.written()));
  return text;
}

} // namespace dicegame::config
