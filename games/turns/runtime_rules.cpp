#include "games/turns/runtime_rules.hpp"

#include "base/text.hpp"
#include "games/catalogue.hpp"

#include <dicegame/detail/rules_shape.hpp>
#include <dicegame/detail/turn_loops.hpp>
#include <dicegame/error.hpp>
#include <fmt/format.h>

#include <cstring>

namespace dicegame::turns {
namespace {

/// The usual loops, each of which first lets the rules work ahead.
class runtime_game final : public detail::turn_game_of<runtime_rules> {
public:
  explicit runtime_game(std::unique_ptr<const runtime_rules> made) : turn_game_of(std::move(made)) {
    files_read = steps().files_read;
  }

  void play_on(detail::turn_lanes& table, std::span<const std::uint32_t> numbers) const override {
    std::vector<runtime_rules::lane_in_play> lanes(numbers.size());
    for (std::size_t i = 0; i < lanes.size(); ++i) lanes[i] = {numbers[i], nullptr};
    play_lanes(table, lanes);
  }

  void play_answers(detail::turn_lanes& table, const detail::turn_questions& asked,
                    const detail::move_index* chosen) const override {
    std::vector<runtime_rules::lane_in_play> lanes(asked.size);
    for (std::size_t i = 0; i < lanes.size(); ++i)
      lanes[i] = {asked.heads[i].lane,
                  &asked.moves[(asked.heads[i].first_move + chosen[i]) * asked.move_bytes]};
    play_lanes(table, lanes);
  }

  void expand(const std::uint64_t* from, step next, detail::successors& out) const override {
    if (next.what == step::kind::choice) steps().look_at_every_move(reinterpret_cast<const std::byte*>(from));
    turn_game_of::expand(from, next, out);
  }

private:
  const runtime_rules& steps() const { return *static_cast<const runtime_rules*>(rules()); }

  void play_lanes(detail::turn_lanes& table, std::span<runtime_rules::lane_in_play> lanes) const {
    steps().play_ahead(table, lanes);
    const detail::lane_player<runtime_rules> player{steps(), table};
    for (const runtime_rules::lane_in_play& each : lanes) player.play(each.lane, each.move);
  }
};

} // namespace

runtime_rules::runtime_rules(const detail::turn_game_entry& game, int seats)
    : state_bytes(game.state_bytes), move_bytes(game.move_bytes), has_points(game.scores_points),
      marks_turns(game.marks_turns), takes_notes(game.has_notes), has_secrets(game.has_secrets),
      seats_(seats) {}

void runtime_rules::view(const std::byte* state, int /*seat*/, std::byte* shown) const {
  std::copy_n(state, state_bytes, shown);
}

void runtime_rules::move_offer::operator()(const std::byte* move) {
  detail::require_room_for_move(count);
  std::copy_n(move, move_bytes, listed + count * move_bytes);
  ++count;
}

runtime_rules::state_copy runtime_rules::copy_of(const std::byte* state) const {
  state_copy copy;
  std::memcpy(copy.bytes, state, state_bytes);
  return copy;
}

std::size_t runtime_rules::moves(const std::byte* state, std::byte* listed) const {
  move_offer offer{listed, move_bytes};
  offer_moves(state, offer);
  return offer.count;
}

void add_runtime_game(registry& all, const detail::turn_game_entry& game, const runtime_rules_maker& make) {
  const auto require_size = [&](const char* what, std::size_t bytes, std::size_t most) {
    if (bytes < 1 || bytes > most)
      throw bad_input{fmt::format("the game {} cannot have {} of {} bytes; keep within 1 to {}",
                                  in_quotes(game.name), what, bytes, most)};
  };
  require_size("states", game.state_bytes, limits::state_bytes);
  require_size("moves", game.move_bytes, limits::move_bytes);

  const auto entry = std::make_shared<detail::turn_game_entry>(game);
  entry->type.clear(); // so that a strategy that was compiled for some type is refused
  entry->make = [game, make](const detail::option_values& options, int seats) {
    return std::make_unique<runtime_game>(make(game, options, seats));
  };
  detail::built_in::add(all, entry);
}

} // namespace dicegame::turns
