#include "games/weights.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

#include <dicegame/error.hpp>
#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace dicegame {

std::vector<int> whole_weights(std::span<const double> weights) {
  constexpr double last_exact_power = 1e22;
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  if (std::round(total) > limits::total_weight)
    throw bad_input{fmt::format("the weights total {}, and the limit is {}; scale them down",
                                grouped(std::llround(total)), grouped(limits::total_weight))};
  for (double scale = 1; scale <= last_exact_power && std::round(total * scale) <= limits::total_weight;
       scale *= 10) {
    // A division is rounded as reading the decimals was, so it gives back the very same number.
    std::vector<int> whole;
    for (const double each : weights)
      if (std::round(each * scale) / scale == each)
        whole.push_back(static_cast<int>(std::round(each * scale)));
    if (whole.size() == weights.size()) return whole;
  }
  throw bad_input{fmt::format(
      "as whole numbers the weights would total more than the limit of {}; give them fewer decimals",
      grouped(limits::total_weight))};
}

} // namespace dicegame
