// Rules that are no C++ type, so that the sizes of their states and moves are known only at run time.
#pragma once

#include <dicegame/detail/turn_game.hpp>
#include <dicegame/strategy.hpp>

namespace dicegame::turns {

/// A game with its options and seats. It supplies only single steps, on bytes, which mean what the members of
/// a C++ game do. The engine checks them and runs them in the same loops. Equal states must be equal bytes.
/// A step may be called on several threads at once, and reports a fault by throwing.
class runtime_rules {
public:
  /// Collects the legal moves of one position.
  struct move_offer {
    void operator()(const std::byte* move);

    std::byte* listed;
    std::size_t move_bytes;
    std::size_t count = 0;
  };

  struct lane_in_play {
    std::uint32_t lane;
    const std::byte* move; // that its player has chosen, or null if it was not asked
  };

  runtime_rules(const detail::turn_game_entry& game, int seats);
  virtual ~runtime_rules() = default;

  virtual void start(std::byte* state) const = 0;
  virtual step next(const std::byte* state) const = 0;
  virtual void offer_moves(const std::byte* state, move_offer& offer) const = 0;
  virtual void play(std::byte* state, const std::byte* move, detail::score_keeper& score) const = 0;
  virtual void roll(std::byte* state, detail::seeded_dice& dice, detail::score_keeper& score) const = 0;
  virtual void roll(std::byte* state, detail::every_throw& dice, detail::score_keeper& score) const = 0;
  virtual void show(const std::byte* state, field_list& field) const = 0;
  virtual std::string name(const std::byte* move) const = 0;

  /// By default every seat sees the whole state. Otherwise the game's entry must say that it `has_secrets`.
  virtual void view(const std::byte* state, int seat, std::byte* shown) const;
  virtual void guess(std::byte* /*shown*/, int /*seat*/, detail::seeded_dice& /*dice*/) const {}
  /// It is called only if the game `marks_turns`.
  virtual bool starts_turn(const std::byte* /*state*/) const { return false; }
  virtual void draw(const std::byte* /*state*/, drawing& /*out*/) const {}
  virtual void narrate_move(const std::byte* /*state*/, const std::byte* /*move*/,
                            move_narrator /*out*/) const {}
  // Each of these three is called only if the game's entry says that it has it.
  virtual void observe(const std::byte* /*before*/, const std::byte* /*after*/, note_taker& /*note*/) const {}
  virtual void payoffs(const std::byte* /*state*/, payoff_list& /*pay*/) const {}
  virtual void teams(team_list& /*team*/) const {}

  // These two are for rules that make many steps at once more cheaply than one by one.

  /// May make the move of any lane that is not watched, and set it to null, and then any steps that need no
  /// player. The usual loop plays on from there.
  virtual void play_ahead(detail::turn_lanes& /*table*/, std::span<lane_in_play> /*lanes*/) const {}
  /// Every move is about to be tried there.
  virtual void look_at_every_move(const std::byte* /*state*/) const {}

  std::vector<std::string> files_read; // as `option_list::reads` declares them

  // The rest is what the loops read, under the names that detail::typed_rules has for it.

  struct state_copy {
    alignas(std::max_align_t) std::byte bytes[limits::state_bytes];
  };

  state_copy copy_of(const std::byte* state) const;
  std::size_t moves(const std::byte* state, std::byte* listed) const;
  const void* object() const { return this; }
  int seats() const { return seats_; }

  static constexpr std::size_t most_move_bytes = limits::move_bytes;
  static constexpr bool may_aim_at_turns = true;
  const std::size_t state_bytes;
  const std::size_t move_bytes;
  const bool has_points;
  const bool marks_turns;
  const bool takes_notes;
  const bool has_secrets;

private:
  int seats_;
};

using runtime_rules_maker = std::function<std::unique_ptr<const runtime_rules>(
    const detail::turn_game_entry& game, const detail::option_values& options, int seats)>;

/// Does for such rules what registry::add_game does for a type. `game` needs no `make` and no `type`. Throws
/// bad_input if its states or moves are too large.
void add_runtime_game(registry& all, const detail::turn_game_entry& game, const runtime_rules_maker& make);

} // namespace dicegame::turns
