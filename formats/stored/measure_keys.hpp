// The keys under which a result's JSON has the figures of a measure.
#pragma once

#include <string>

namespace dicegame::formats {

struct measure_keys {
  std::string mean;
  std::string interval;
  std::string exact;
  std::string histogram;
};

/// A standard measure of players has these among each player's members.
inline measure_keys keys_in_player(const std::string& name) {
  return {"mean_" + name, name + "_interval", "exact_" + name, name + "_histogram"};
}

/// The length has these among the match's members.
inline measure_keys keys_of_length(const std::string& name) {
  return {"mean_" + name, name + "_interval", "exact_mean_" + name, "histogram"};
}

/// A note has these in an object of its own, which is a member of its player's or its match's `notes`.
/// So has a seat's payoff, in the list `seat_payoffs`.
inline const measure_keys keys_in_note{"mean", "interval", "exact", "histogram"};

} // namespace dicegame::formats
