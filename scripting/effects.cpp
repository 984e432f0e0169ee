#include "scripting/effects.hpp"

namespace dicegame::scripting {

dice_call::dice_call(const document& described) {
  constexpr std::array<std::string_view, 6> names{"roll", "total", "highest", "lowest", "pool", "pick"};
  method_ = static_cast<method>(std::ranges::find(names, described.at(0).get<std::string>()) - names.begin());
  if (method_ == method::pick) {
    described.at(1).get_to(labels_);
    for (const std::string& label : labels_)
      weighted_.push_back({label, described.at(2).at(weighted_.size())});
  } else {
    dice_ = method_ == method::roll ? 1 : described.at(1).get<int>();
    sides_ = described.back();
  }
}

bool dice_call::operator==(const dice_call& other) const {
  return std::tie(method_, dice_, sides_, labels_) ==
             std::tie(other.method_, other.dice_, other.sides_, other.labels_) &&
         std::ranges::equal(weighted_, other.weighted_, {}, &weighted_side::weight, &weighted_side::weight);
}

effects::effects(const document& described) {
  for (const document& each : described) {
    if (each.at(0) == "say")
      remarks.push_back(each.at(1));
    else if (each.at(0) == "score" || each.at(0) == "note")
      (each.at(0) == "score" ? scores : notes).push_back({each.at(1), each.at(2), each.at(3)});
    else
      calls.emplace_back(each);
  }
}

} // namespace dicegame::scripting
