// The size of the race's batches, and what a node accepts as one.
#include "actors/each_game.hpp"
#include "actors/runtime/scheduler.hpp"

namespace dicegame::actors {

std::size_t usual_lanes(const race::rules& rules, const match& game, std::optional<std::size_t> wanted) {
  constexpr std::size_t fastest = 16'384;
  if (rules.first_by == race::order::arrival) return 1;
  const std::size_t seats = game.players.size();
  // The referee hears each of a crowd at once, unless they answer from elsewhere.
  const std::size_t waiting =
      game.has(std::mem_fn(&player_settings::is_elsewhere)) ? seats : std::min(seats, crowd);
  const std::size_t by_memory = limits::table_bytes / (sizeof(std::uint32_t) * (waiting + 24));
  const std::size_t by_time = limits::steps_in_batch / (seats * rules.sides);
  return std::max<std::size_t>(std::min({wanted.value_or(fastest), by_memory, by_time}), 1);
}

bool fits_rules(const race::rules& rules, const seat_setup& /*seat*/, const msg::to_player& question) {
  const auto is_face = [&](int face) { return face >= 1 && face <= rules.sides; };
  if (const auto* one = std::get_if<msg::race_target>(&question))
    return is_face(one->face) && one->delay.count() >= 0 && one->delay <= limits::delay;
  const auto* many = std::get_if<msg::race_targets>(&question);
  return many != nullptr && std::ranges::all_of(many->games->faces, is_face);
}

} // namespace dicegame::actors
