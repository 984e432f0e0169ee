#include "base/text.hpp"
#include "formats/text/result.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace dicegame::formats {
namespace {

constexpr std::size_t longest_setting = 60;

/// Just enough decimals to show the largest figure and the width of the intervals.
int decimals_for(const std::vector<rate>& rates, aim judged_by) {
  double largest = 0;
  double reach = 0;
  for (const rate& each : rates) {
    largest = std::max(largest, std::abs(each.simulated.value_or(0)));
    reach = std::max(reach, each.margin() * (judged_by == aim::to_win ? 100 : 1));
  }
  const int least = decimals_of(largest, judged_by);
  return reach > 0 ? std::clamp(static_cast<int>(std::ceil(-std::log10(reach))), least, 9) : least;
}

} // namespace

void add_rates(text_table& table, const std::vector<rate>& rates, aim judged_by, const std::string& heading) {
  const auto text = [&, decimals = decimals_for(rates, judged_by)](double figure) {
    return figure_text(figure, judged_by, decimals);
  };
  const bool is_simulated =
      std::ranges::any_of(rates, [](const rate& each) { return each.simulated.has_value(); });
  std::size_t end_width = 0;
  for (const rate& each : rates)
    if (each.interval) end_width = std::max(end_width, text(each.interval->back()).size());

  table.add({heading.empty() ? "Win rate" : heading, true}, rates,
            [&](const rate& each) { return each.simulated ? text(*each.simulated) : ""; });
  table.add({"95% interval", true, squeeze::drop_last}, rates, [&](const rate& each) {
    if (!each.interval) return std::string{};
    return fmt::format("{} – {:>{}}", text(each.interval->front()), text(each.interval->back()), end_width);
  });
  table.add({is_simulated      ? "Exact"
             : heading.empty() ? "Win chance"
                               : heading,
             true, is_simulated ? squeeze::drop_last : squeeze::never},
            rates, [&](const rate& each) {
              return each.exact ? exact_text(*each.exact, each.exact_error,
                                             judged_by == aim::to_win ? any_chance : any_number)
                                : "";
            });
  for (const rate& each : rates) table.bars.push_back(std::max(each.known().value_or(0), 0.0));
}

void add_losses(text_table& table, const std::vector<rate>& losses) {
  if (std::ranges::none_of(losses, shows_losses)) return;
  table.add({"Lost", true}, losses, [](const rate& each) { return figure_or_blank(each.surest()); });
}

void show_verdict(screen& page, const std::string& verdict) {
  if (verdict.empty()) return;
  page.gap();
  page.paragraph(printable(verdict), ink::strong);
}

std::string mean_text(const rate& mean) {
  if (!mean.simulated) return mean.exact ? exact_text(*mean.exact, mean.exact_error) : "";
  const auto text = [decimals = decimals_of(*mean.simulated, aim::most_points)](double figure) {
    return figure_text(figure, aim::most_points, decimals);
  };
  return text(*mean.simulated) + (mean.interval ? " ± " + text(mean.margin()) : "");
}

std::string standing_heading(const match& game) {
  if (game.judged_by() == aim::to_win) return game.team_count() == 1 ? "Success" : "";
  const measure measured = *measure_of(game, 0);
  return "Mean " + (measured == measure::length() ? facts_of(game.rules).length_unit + 's' : measured.name);
}

std::string exact_text(double exact, double error, std::array<double, 2> possible) {
  constexpr double two_decimals = 0.005;
  if (error > two_decimals && error > limits::loose_bounds * std::abs(exact))
    return fmt::format("{:.3f} to {:.3f}",
                       std::max(std::floor(1'000 * (exact - error)) / 1'000, possible.front()),
                       std::min(std::ceil(1'000 * (exact + error)) / 1'000, possible.back()));
  if (error > 0)
    return figure_text(exact, aim::most_points, std::clamp(static_cast<int>(-std::log10(2 * error)), 0, 9));
  return exact < 1'000 ? fmt::format("{:.9f}", exact)
                       : fmt::format("{:#.12g}", exact); // later digits are rounding errors
}

std::string strategy_text(const player_settings& plays) {
  std::string text = printable(plays.strategy);
  const value::table& options = *plays.options.as<value::table>();
  // A lone option needs no name, as in "hold-at 20". But "optimal 0.3" would tell nothing.
  const bool needs_no_name =
      options.size() == 1 && !(plays.strategy == "optimal" && options[0].key == "mistakes");
  if (!options.empty())
    text += ' ' + (needs_no_name ? setting_text(options[0].content) : parameters_text(plays.options));
  return plays.pace == 1 ? text : fmt::format("{}, pace {}", text, plays.pace);
}

std::string setting_text(const value& setting) {
  const auto* text = setting.as<std::string>();
  return shortened(printable(text != nullptr ? *text : to_toml(setting)), longest_setting);
}

std::string parameters_text(const value& parameters) {
  std::vector<std::string> settings;
  for (const member& each : *parameters.as<value::table>())
    settings.push_back(printable(each.key) + " = " + setting_text(each.content));
  return fmt::to_string(fmt::join(settings, ", "));
}

} // namespace dicegame::formats
