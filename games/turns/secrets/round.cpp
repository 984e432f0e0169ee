#include "games/turns/secrets/round.hpp"

#include "base/long_task.hpp"
#include "base/text.hpp"
#include "games/turns/exact/objectives.hpp"
#include "games/turns/secrets/outcomes.hpp"

#include <numeric>

namespace dicegame::turns {
namespace {

/// Union-find, with path halving.
class disjoint_sets {
public:
  explicit disjoint_sets(std::size_t size) : parents_(size) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  std::uint32_t root_of(std::uint32_t item) {
    for (; parents_[item] != item; item = parents_[item]) parents_[item] = parents_[parents_[item]];
    return item;
  }

  void join(std::uint32_t one, std::uint32_t other) { parents_[root_of(one)] = root_of(other); }

private:
  std::vector<std::uint32_t> parents_;
};

/// The positions that so many steps of a round lead to. Every seat is told of every step, if only that it was
/// made, so no one confuses two layers.
class layer {
public:
  using sets = std::array<std::uint32_t, 2>;

  explicit layer(std::size_t state_words)
      : words_(state_words), positions_((state_words + 1) * sizeof(word)) {}

  /// The number in this layer of the side's information set: what it knew `before`, and what it now learns.
  std::uint32_t info_set(std::size_t side, std::uint32_t before, fingerprint learnt) {
    const std::array<word, 2> key{before, learnt};
    return info_sets_[side].add(key.data());
  }

  std::uint32_t add(std::vector<word> state, sets known) {
    state.push_back(std::bit_cast<word>(known));
    return positions_.add(state.data());
  }

  std::uint32_t size() const { return positions_.size(); }
  std::uint32_t info_set_count(std::size_t side) const { return info_sets_[side].size(); }
  const word* state_at(std::uint32_t position) const { return positions_[position]; }
  sets info_sets_at(std::uint32_t position) const {
    return std::bit_cast<sets>(positions_[position][words_]);
  }

  /// For each position, whether its state is common knowledge among so many sides: every position that is
  /// linked to it by a chain of information sets has the same state.
  std::vector<bool> common_knowledge(std::size_t sides) const {
    disjoint_sets linked{size()};
    for (std::size_t side = 0; side < sides; ++side) {
      std::vector<std::uint32_t> first_in(info_set_count(side), state_set::absent);
      for (std::uint32_t position = 0; position < size(); ++position) {
        std::uint32_t& first = first_in[info_sets_at(position)[side]];
        first = std::min(first, position);
        linked.join(position, first);
      }
    }
    std::vector<bool> is_known(size(), true);
    for (std::uint32_t position = 0; position < size(); ++position)
      if (const std::uint32_t root = linked.root_of(position);
          !std::equal(state_at(position), state_at(position) + words_, state_at(root)))
        is_known[root] = false;
    for (std::uint32_t position = 0; position < size(); ++position)
      is_known[position] = is_known[linked.root_of(position)];
    return is_known;
  }

private:
  std::size_t words_;
  state_set positions_; // each is a state, and then its information sets as one more word
  std::array<state_set, 2> info_sets_{state_set{2 * sizeof(word)}, state_set{2 * sizeof(word)}};
};

/// A breadth-first search, a layer at a time.
class round_builder {
public:
  round_builder(const problem& given, mixed_policy& choices, round_budget budget, int worker)
      : given_(given), choices_(choices), budget_(budget), worker_(worker) {
    for (int seat = 0; seat < std::ssize(given.seats); ++seat)
      if (is_solved(given.seats[seat])) sides_.push_back(seat);
  }

  game_round build(const word* start) {
    round_.positions[0].reach = 1;
    open_ = {{0, start}};
    for (std::uint32_t depth = 0; !open_.empty(); ++depth) {
      if (depth == limits::round_depth)
        throw bad_input{"a secret can last for more than the limit of " + grouped(limits::round_depth) +
                        " steps; a game is solved only if its state becomes known to all now and then"};
      const std::size_t first_edge = round_.edges.size();
      ask_players(survey());
      layer next{words_};
      for_each_open([&](const open_position& from, detail::rules_progress& progress) {
        const std::vector<arrival> arrivals = steps_from(from);
        progress.pause();
        add_edges(from, arrivals, next);
        require_room(round_.edges.size(), next.size());
      });
      progress_.advance(open_.size());
      move_on_to(std::move(next), first_edge);
    }
    return std::move(round_);
  }

private:
  /// A position of the latest layer, which has no edges yet.
  struct open_position {
    const std::byte* bytes() const { return state_in(state); }

    std::uint32_t number;
    const word* state;
    step next = {};
    detail::move_index answer = detail::no_move;
  };

  /// An edge that is still to be added. Unless it ends the game, it has a state and no `to`.
  struct arrival {
    game_round::edge edge;
    std::vector<word> state = {};
    std::array<fingerprint, 2> learnt = {}; // by side
  };

  struct question_batch {
    detail::turn_questions questions;
    std::vector<open_position*> askers;
  };

  const table_rules& rules() const { return given_.rules; }

  void for_each_open(const auto& work) {
    given_.run_rules(worker_, [&](detail::rules_progress& progress) {
      for (open_position& each : open_) {
        progress.at(detail::rules_progress::no_game, each.state);
        progress.beat();
        work(each, progress);
      }
    });
  }

  /// Notes who acts in each open position, and returns the questions for each seat. It counts the moves
  /// first, so that a layer which is too large is refused before it is made.
  std::vector<question_batch> survey() {
    std::vector<question_batch> by_seat(rules().seats);
    std::size_t foreseen = 0;
    for_each_open([&](open_position& at, detail::rules_progress& progress) {
      at.next = rules().game->next(at.bytes());
      if (at.next.what != step::kind::choice) return;
      const int seat = at.next.who;
      const std::size_t moves = rules().moves_of(seat, at.bytes()).size() / rules().code->move_bytes;
      if (moves > 1 && given_.seats[seat] == policy::is_asked) {
        rules().add_question(by_seat[seat].questions, at.bytes(), seat);
        by_seat[seat].askers.push_back(&at);
      } else if (const auto side = std::ranges::find(sides_, seat); moves > 1 && side != sides_.end()) {
        game_round::position& own = round_.positions[at.number];
        own.chooser = static_cast<int>(side - sides_.begin());
        const std::vector<std::byte> view = rules().view(at.bytes(), seat);
        progress.pause();
        own.choice = choices_.add(view.data(), seat, moves);
        foreseen += moves;
        require_room(round_.edges.size() + foreseen, foreseen);
      }
    });
    return by_seat;
  }

  void ask_players(std::vector<question_batch> by_seat) const {
    for (int seat = 0; seat < std::ssize(by_seat); ++seat) {
      auto& [questions, askers] = by_seat[seat];
      if (askers.empty()) continue;
      const std::vector<detail::move_index> moves =
          given_.ask(seat, std::make_shared<detail::turn_questions>(std::move(questions)));
      for (std::size_t i = 0; i < askers.size(); ++i) askers[i]->answer = moves[i];
    }
  }

  void require_room(std::size_t edges, std::size_t positions_in_layer) const {
    constexpr std::size_t bytes_of_edge = 160; // with its position, and with what is made of both
    const std::size_t bytes_in_layer = 3 * rules().code->state_bytes + 96;
    if (budget_.steps && edges > *budget_.steps) throw too_much_work{given_.most_work.value_or(0)};
    if (edges * bytes_of_edge + positions_in_layer * bytes_in_layer + 2 * choices_.bytes() > budget_.bytes)
      refuse_as_too_large(given_, round_.positions.size());
  }

  std::vector<double> chances_of(const open_position& from, const std::vector<step_outcome>& outcomes) const {
    std::vector<double> chances(outcomes.size());
    const bool is_given_choice = from.next.what == step::kind::choice && outcomes.size() > 1 &&
                                 round_.positions[from.number].chooser == game_round::no_side;
    if (!is_given_choice)
      std::ranges::transform(outcomes, chances.begin(), &step_outcome::chance);
    else if (from.answer != detail::no_move)
      chances[from.answer] = 1;
    else
      given_.weigh_random_moves(from.bytes(), from.next.who, chances);
    return chances;
  }

  std::vector<arrival> steps_from(const open_position& from) const {
    if (from.next.is_over()) { // which only the start can be
      const ending end = ending_in(given_, from.bytes(), rules().facts_of(from.bytes()).winners);
      return {{{.to = leaf_for(end), .chance = 1, .is_to_leaf = true}}};
    }
    const int mover = from.next.who;
    std::vector<step_outcome> outcomes = outcomes_of(rules(), from.bytes(), from.next);
    const std::vector<double> chances = chances_of(from, outcomes);
    const bool is_secret = rules().game->is_next_secret(from.bytes());
    const bool mover_is_told = !is_secret || from.next.what == step::kind::choice;

    std::vector<arrival> arrivals;
    for (std::size_t index = 0; index < outcomes.size(); ++index) {
      if (chances[index] == 0) continue;
      step_outcome& after = outcomes[index];
      const detail::state_facts facts = rules().facts_of(after.bytes());
      arrival& added = arrivals.emplace_back(arrival{{.from = from.number,
                                                      .chance = chances[index],
                                                      .points = after.points,
                                                      .move = static_cast<detail::move_index>(index),
                                                      .is_to_leaf = facts.next.is_over(),
                                                      .starts_turn = facts.starts_turn_after(mover)}});
      if (facts.next.is_over()) {
        added.edge.to = leaf_for(ending_in(given_, after.bytes(), facts.winners));
        continue;
      }
      for (std::size_t side = 0; side < sides_.size(); ++side) {
        const bool is_told = sides_[side] == mover ? mover_is_told : !is_secret;
        added.learnt[side] = learnt_by(sides_[side], after, is_told, facts.next, added.edge.starts_turn);
      }
      added.state = std::move(after.state);
    }
    return arrivals;
  }

  /// An edge that leads to no ending is numbered in `next` for now.
  void add_edges(const open_position& from, const std::vector<arrival>& arrivals, layer& next) {
    for (const auto& [edge, state, learnt] : arrivals) {
      round_.edges.push_back(edge);
      if (edge.is_to_leaf) continue;
      layer::sets known{};
      for (std::size_t side = 0; side < sides_.size(); ++side)
        known[side] = next.info_set(side, round_.positions[from.number].info_sets[side], learnt[side]);
      round_.edges.back().to = next.add(state, known);
    }
  }

  /// All that a human in that seat could learn from a step: the same as `storyteller::seen_by` lets through.
  fingerprint learnt_by(int seat, const step_outcome& after, bool is_told, step next,
                        bool starts_turn) const {
    const bool is_next_secret = rules().game->is_next_secret(after.bytes());
    const std::array<word, 5> news{is_told ? after.told : 0, after.scored, std::bit_cast<word>(next),
                                   is_next_secret ? 1U : 0U, starts_turn ? 1U : 0U};
    return fingerprint_of(rules().view(after.bytes(), seat), fingerprint_of(std::as_bytes(std::span{news})));
  }

  /// Makes each position of that layer either the start of another round, or open.
  void move_on_to(layer next, std::size_t first_edge) {
    latest_ = std::move(next);
    const std::vector<bool> starts_round = latest_.common_knowledge(sides_.size());
    std::vector<std::uint32_t> numbers(latest_.size());
    open_.clear();
    for (std::uint32_t each = 0; each < latest_.size(); ++each) {
      if (starts_round[each]) {
        numbers[each] = round_.next_rounds.add(latest_.state_at(each));
        continue;
      }
      numbers[each] = round_.positions.size();
      const layer::sets known = latest_.info_sets_at(each);
      round_.positions.push_back(
          {{round_.info_set_counts[0] + known[0], round_.info_set_counts[1] + known[1]}});
      open_.push_back({numbers[each], latest_.state_at(each)});
    }
    for (const std::size_t side : {0, 1}) round_.info_set_counts[side] += latest_.info_set_count(side);

    std::vector<std::uint32_t> edges_into(latest_.size() + 1); // one spare, so that it has a maximum
    for (game_round::edge& each : std::span{round_.edges}.subspan(first_edge)) {
      if (each.is_to_leaf) continue;
      ++edges_into[each.to];
      each.is_to_leaf = starts_round[each.to];
      each.to = numbers[each.to];
      constexpr double least_reach = 1e-300; // so that no information set has the chance 0
      if (!each.is_to_leaf)
        round_.positions[each.to].reach +=
            std::max(round_.positions[each.from].reach * each.chance, least_reach);
    }
    round_.roundings += std::ranges::max(edges_into) + roundings_in_chance;
  }

  const problem& given_;
  mixed_policy& choices_;
  round_budget budget_;
  int worker_;
  std::vector<int> sides_; // the seat of each
  std::size_t words_ = words_for(given_.rules.code->state_bytes);
  game_round round_{state_set{given_.rules.code->state_bytes}};
  layer latest_{words_};
  std::vector<open_position> open_;
  long_task progress_{"positions of a round", 0};
};

} // namespace

game_round explore_round(const problem& given, const word* start, mixed_policy& choices, round_budget budget,
                         int worker) {
  return round_builder{given, choices, budget, worker}.build(start);
}

} // namespace dicegame::turns
