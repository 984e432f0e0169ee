#pragma once

#include "games/turns/learned/network.hpp"

#include <dicegame/error.hpp>

namespace dicegame::turns {

/// Where a look ahead stops and asks a network. Each is nearer than the one before.
enum class horizon : std::uint32_t {
  next_turn,
  /// Also at a *stop*: a choice in which one move ends the turn and another goes on. That is worth its best
  /// ending, plus the gain of going on. So the choice never rests on the difference of two large estimates.
  next_stop,
  next_throw,
  next_sampled_throw, // from here on, a throw is known only by a sample of its outcomes
  next_step,
};

constexpr horizon nearer(horizon reach) {
  return static_cast<horizon>(static_cast<std::uint32_t>(reach) + 1);
}

/// All that has been learnt of a game.
struct learned_game {
  std::size_t bytes() const { return (worths.weights() + gains.weights()) * sizeof(float); }

  horizon reach = horizon::next_turn;
  float turns_of_loss = 0;
  value_network worths = {};
  value_network gains = {}; // of going on from a stop
};

struct too_far_ahead : bad_input {
  too_far_ahead();
};

/// Works out all that can happen from a position as far as the horizon, and estimates what lies beyond. A
/// throw is worth the mean of its outcomes, and a mover takes what is best for its own team: that is
/// Luckhardt and Irani's max-n, with chance nodes.
///
/// It remembers the positions that it has valued, but no answer depends on what it remembers, so its moves
/// are pure. It is for one thread at a time. Everything throws too_far_ahead, and what the rules throw.
class lookahead {
public:
  /// Once it has met `remembered` positions, it forgets them all before it looks from a new one.
  explicit lookahead(const table_rules& rules, std::size_t remembered = 4'096)
      : model_(rules), remembered_(remembered), positions_(model_.words() * sizeof(word)) {}

  /// Call it before the rest, and whenever `known` has changed. Both must outlive their use.
  void start_afresh(const learned_game& known, detail::rules_progress& progress);

  struct finding {
    worth searched;
    detail::move_index best = 0;
    std::optional<worth> if_stopping = {}; // at a stop
  };

  /// It searches, even if the position is at the horizon.
  finding look_from(const word* position);
  /// To the mover's team, for each legal move in order.
  std::vector<double> worth_of_moves(const word* position);

  /// By the network alone, unless the game is over.
  worth estimate(const word* position, const detail::state_facts& facts) const;
  worth estimate_at_stop(const word* position, int mover, const worth& if_stopping) const;

  /// Whether a position with these facts is estimated as a whole, when that seat has just moved or thrown.
  bool is_at_horizon(const detail::state_facts& facts, int last_seat) const {
    return (horizon_seats(facts) >> last_seat & 1) != 0;
  }

  game_model& model() { return model_; }

  /// What all its searches so far have cost.
  struct counts {
    std::uint64_t steps = 0; // the moves and outcomes that it has tried
    std::uint64_t positions = 0;
    std::uint64_t estimates = 0;
    std::uint64_t cycles = 0;
  };
  const counts& done() const { return done_; }

private:
  // Whether a position is at the horizon may depend on who has just moved. So it has two *entries*: twice its
  // number for a search, and the next one for an estimate.
  enum class status : std::uint8_t {
    unvalued,
    on_path,
    valued_for_this_root, // a step back onto the path was left out below it
    valued,
  };

  struct vertex {
    detail::state_facts facts;
    std::uint16_t horizon_seats;
  };

  struct edge {
    bool ends_turn() const { return entry % 2 == 1; } // if the horizon is `next_stop`

    std::uint32_t entry;
    float reward;
    double chance; // 0 if it is left out
  };

  std::uint16_t horizon_seats(const detail::state_facts& facts) const;
  void forget();
  step expand_root(const word* position);
  void add_vertices();
  void add_edges(std::uint32_t number);
  bool value_ends_of_edges(std::size_t first_edge, std::size_t depth);
  void search(std::uint32_t number, std::size_t depth);
  bool is_stop(step now, std::span<const edge> moves) const;
  static void leave_only_endings(std::span<edge> moves);
  finding combine(step now, std::span<const edge> edges) const;
  void set_worth(std::uint32_t entry, const worth& found, status how_far);
  double worth_of(const edge& each, std::size_t figure) const {
    return figures_[each.entry * width_ + figure] + each.reward;
  }

  game_model model_;
  std::size_t remembered_;
  std::size_t width_ = model_.figures();
  const learned_game* known_ = nullptr;
  detail::rules_progress* progress_ = nullptr;
  counts done_;

  state_set positions_;
  std::vector<vertex> vertices_; // by position
  std::vector<status> statuses_; // by entry
  std::vector<double> figures_;  // a row for each entry
  std::vector<std::uint32_t> entries_for_this_root_;
  std::uint64_t steps_before_root_ = 0;
  bool is_searching_ = false; // stays true if a search throws, so that the next one starts afresh

  std::vector<edge> edges_;            // a stack, with those of each position on the path
  std::vector<std::uint32_t> numbers_; // a buffer
};

} // namespace dicegame::turns
