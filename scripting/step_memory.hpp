// Rules are pure, so what Python has said of a step holds for good. A game with few positions soon stops
// calling it.
#pragma once

#include "base/limits.hpp"
#include "scripting/effects.hpp"
#include "scripting/link_table.hpp"
#include "scripting/packed.hpp"

#include <unordered_map>

namespace dicegame::scripting {

/// A graph of nodes, which are joined by links. Most nodes are positions. A move links one position to the
/// next. A throw has a link for each call of the dice, with a *fork* between one call and the next.
class step_memory {
public:
  using node = std::uint32_t;
  static constexpr node unknown = 0;
  /// In place of a link's effects: it leads to a fork.
  static constexpr std::uint32_t step_goes_on = ~std::uint32_t{0};

  /// What happens next at a position.
  struct facts {
    step next;
    bool starts_turn = false;
    std::uint32_t first_move = 0; // among those of all the facts
    std::uint32_t move_count = 0;
    std::vector<std::byte> moves;
    bool needs_no_player = !next.is_over() && move_count <= 1; // a throw, or a forced move

    /// Throws broken_rule if it is not legal.
    std::uint32_t index_of(const std::byte* move) const;
    bool is_choice() const {
      return next.what == step::kind::choice || next.what == step::kind::secret_choice;
    }
  };

  /// One step that Python is asked to make.
  struct request {
    step_kind kind;
    node from = unknown;
    std::uint32_t move = 0;
    detail::random_stream dice = {};
    const std::byte* state = nullptr; // to examine, in place of `from`
  };

  step_memory(bool has_secrets, bool has_notes) : has_secrets_(has_secrets), has_notes_(has_notes) {}

  message message_for(std::span<const request> steps) const;
  void learn(std::span<const request> steps, const message& reply);

  node find(const std::byte* state) const;
  bool has_state(node position, const std::byte* state) const {
    return are_equal(state_at(position).data(), state);
  }
  std::span<const std::byte> state_at(node position) const {
    return used_part(&nodes_[position + state_word], limits::state_bytes);
  }
  /// What the seat that must choose there sees, in a game that hides.
  std::span<const std::byte> view_at(node position) const;
  const facts& facts_at(node position) const { return facts_[nodes_[position + facts_word]]; }
  /// Null if no throw from there is known.
  const dice_call* call_at(node from) const { return calls_[nodes_[from + call_word]]; }
  [[gnu::always_inline]] void prefetch(node at) const { __builtin_prefetch(&nodes_[at]); }

  /// What a link has as its `by` for that result of the dice. For a move it has the move's index.
  std::uint32_t code_of(std::uint64_t result) {
    return result < first_wide_code ? static_cast<std::uint32_t>(result) : wide_code_of(result);
  }
  const link_table& links() const { return links_; }
  const effects& effects_of(const link& made) const { return *effects_[made.effects].done; }
  /// Null if no step between them is known.
  const effects* effects_between(node before, node after) const;

  /// The answers to questions, by their text and tokens.
  const document* answer_to(const std::string& question) const;
  const document& keep_answer(std::string question, const std::string& answer);

  /// About how much this and its Python process hold.
  std::size_t bytes() const { return links_.bytes() + nodes_.size() * sizeof(std::uint32_t) + other_bytes_; }

private:
  // The words of a node. A fork has no facts and no state. Any view follows the state.
  enum : std::uint32_t { call_word, facts_word, state_word };

  // The table of links has two more uses, which these marks on a link's `from` tell apart. No node has one.
  static constexpr std::uint32_t finds_state = 1U << 31;   // `from` and `by` are the state's hash
  static constexpr std::uint32_t finds_effects = 1U << 30; // `by` is the position after the step

  static constexpr std::uint32_t first_wide_code = 1U << 31;

  struct numbered_effects {
    std::unique_ptr<const effects> done;
    std::uint32_t first_call; // in `calls_`
  };

  void define(const std::string& definitions);
  static link first_link_to_find(const std::byte* state);
  link search_for(const std::byte* state) const;
  node add_position(std::uint32_t facts_number, const token*& tokens);
  void add_throw(link whole, const std::uint64_t* results);
  std::uint32_t wide_code_of(std::uint64_t result);

  bool has_secrets_;
  bool has_notes_;
  huge_vector<std::uint32_t> nodes_{0}; // a node is the index of its first word
  link_table links_;
  std::vector<facts> facts_{1}; // these three are numbered from 1
  std::vector<numbered_effects> effects_{1};
  std::vector<const dice_call*> calls_{nullptr};
  std::unordered_map<std::uint64_t, std::uint32_t> wide_codes_;
  std::unordered_map<std::string, document> answers_;
  std::size_t other_bytes_ = 0;
};

} // namespace dicegame::scripting
