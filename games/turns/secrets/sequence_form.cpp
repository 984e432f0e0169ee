#include "games/turns/secrets/sequence_form.hpp"

#include <unordered_map>

namespace dicegame::turns {
namespace {

/// Numbers one side's choices, decisions and sequences as a round's edges are met.
class sequence_numberer {
public:
  sequence_numberer(sequence_form::side& own, std::size_t info_sets, const mixed_policy& policy)
      : own_(own), policy_(policy), leading_to_(info_sets), first_move_at_(info_sets) {}

  std::uint32_t leading_to(std::uint32_t info_set) const { return leading_to_[info_set]; }
  void note_leading_to(std::uint32_t info_set, std::uint32_t sequence) { leading_to_[info_set] = sequence; }

  std::uint32_t after_move(std::uint32_t info_set, std::uint32_t choice, detail::move_index move) {
    if (first_move_at_[info_set] == 0) add_decision(info_set, choice);
    return first_move_at_[info_set] + move;
  }

private:
  void add_decision(std::uint32_t info_set, std::uint32_t choice) {
    const auto moves = static_cast<std::uint32_t>(policy_.chances_at(choice).size());
    const auto [place, is_new] = places_.emplace(choice, own_.choices.size());
    if (is_new) {
      own_.choices.push_back({choice, own_.moves, moves});
      own_.moves += moves;
    }
    first_move_at_[info_set] = own_.sequences;
    own_.decisions.push_back({leading_to_[info_set], own_.sequences, place->second});
    own_.sequences += moves;
  }

  sequence_form::side& own_;
  const mixed_policy& policy_;
  std::vector<std::uint32_t> leading_to_;    // by information set
  std::vector<std::uint32_t> first_move_at_; // by information set: a sequence, or 0 until it has a decision
  std::unordered_map<std::uint32_t, std::uint32_t> places_; // in the side's choices, of those of the policy
};

} // namespace

sequence_form::sequence_form(const game_round& round, const mixed_policy& choices) {
  std::array numberers{sequence_numberer{sides[0], round.info_set_counts[0], choices},
                       sequence_numberer{sides[1], round.info_set_counts[1], choices}};
  for (const game_round::edge& each : round.edges) {
    const game_round::position& from = round.positions[each.from];
    std::array<std::uint32_t, 2> played{};
    for (const int own : {0, 1}) {
      sequence_numberer& numberer = numberers[own];
      played[own] = from.chooser == own ? numberer.after_move(from.info_sets[own], from.choice, each.move)
                                        : numberer.leading_to(from.info_sets[own]);
      if (!each.is_to_leaf) numberer.note_leading_to(round.positions[each.to].info_sets[own], played[own]);
    }
    if (each.is_to_leaf) ways_out.push_back({played, each.to, from.reach * each.chance});
  }
}

std::size_t sequence_form::bytes() const {
  const auto of = [](const auto&... arrays) { return ((arrays.capacity() * sizeof(arrays[0])) + ...); };
  return sizeof *this +
         of(ways_out, sides[0].choices, sides[0].decisions, sides[1].choices, sides[1].decisions);
}

} // namespace dicegame::turns
