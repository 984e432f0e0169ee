#include "config/series.hpp"

#include "base/limits.hpp"
#include "config/fields.hpp"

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

} // namespace

std::optional<series> series::read(value written, problems& errors) {
  series values;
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

bool series::is_range(const value& written) {
  const auto* members = written.as<value::table>();
  return members != nullptr && std::ranges::any_of(*members, [](const member& each) {
           const bool is_single = !each.content.as<value::list>() && !each.content.as<value::table>();
           return is_single &&
                  (same_key(each.key, "from") || same_key(each.key, "to") || same_key(each.key, "step"));
         });
}

value series::at(std::uint64_t index) const {
  if (const auto* items = written_.as<value::list>()) return (*items)[index];
  const double number = from_ + static_cast<double>(index) * step_;
  value item = decimals_ == 0 ? plain_number(number) : value{rounded(number, decimals_)};
  item.where = written_.where;
  return item;
}

void series::respell(std::uint64_t index, const value& canonical) {
  if (auto* items = written_.as<value::list>()) (*items)[index] = canonical;
}

bool series::read_range(problems& errors) {
  fields keys{written_, errors};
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

} // namespace dicegame::config
