#include "scripting/step_memory.hpp"

#include <cstring>

namespace dicegame::scripting {
namespace {

/// Roughly, once it has been parsed here and is kept in Python too.
constexpr std::size_t bytes_for_byte_of_json = 16;

void require_same_step(bool is_the_same) {
  if (!is_the_same)
    throw detail::broken_rule{"gave two results for one position and the same dice; keep all that changes in "
                              "the state, and take all chance from `dice`"};
}

} // namespace

std::uint32_t step_memory::facts::index_of(const std::byte* move) const {
  for (std::uint32_t index = 0; index < move_count; ++index)
    if (std::memcmp(&moves[index * limits::move_bytes], move, limits::move_bytes) == 0) return index;
  throw detail::broken_rule{"offered moves that depend on what a seat cannot see; `moves` must give the same "
                            "before and after `hide`"};
}

message step_memory::message_for(std::span<const request> steps) const {
  message wanted;
  for (const request& each : steps) {
    wanted.numbers.push_back(static_cast<std::uint64_t>(each.kind));
    wanted.numbers.push_back(each.kind == step_kind::move ? facts_at(each.from).first_move + each.move
                                                          : each.dice.state);
    wanted.add_tokens(each.kind == step_kind::examine ? used_part(each.state, limits::state_bytes)
                                                      : state_at(each.from));
  }
  return wanted;
}

void step_memory::learn(std::span<const request> steps, const message& reply) {
  if (!reply.text.empty()) define(reply.text);
  for (std::size_t at = 0; at < reply.tokens.size(); at += 1 + reply.tokens[at]) {
    const link wanted = first_link_to_find(reinterpret_cast<const std::byte*>(&reply.tokens[at]));
    links_.prefetch(wanted.from, wanted.by);
  }
  const token* tokens = reply.tokens.data();
  for (std::size_t at = 0, outcome = 0; at < reply.numbers.size(); ++outcome) {
    const request& made = steps[steps.front().kind == step_kind::every_throw ? 0 : outcome];
    const link whole{.from = made.from,
                     .by = made.move,
                     .to = add_position(reply.numbers[at], tokens),
                     .effects = static_cast<std::uint32_t>(reply.numbers[at + 1])};
    const std::uint64_t* const results = reply.numbers.data() + at + 2;
    at += 2 + effects_of(whole).calls.size();
    if (made.kind == step_kind::examine) continue;
    if (made.kind == step_kind::move)
      require_same_step(links_.add(whole).to == whole.to);
    else
      add_throw(whole, results);
    if (has_notes_) links_.add({whole.from | finds_effects, whole.to, whole.to, whole.effects});
  }
}

void step_memory::define(const std::string& definitions) {
  static const dice_call no_dice;
  other_bytes_ += definitions.size() * bytes_for_byte_of_json;
  const document both = document::parse(definitions);
  for (const document& each : both.at(0)) {
    const document& moves = each.at(3);
    const std::uint32_t first_move = facts_.back().first_move + facts_.back().move_count;
    facts& added = facts_.emplace_back(facts{{each.at(0), each.at(1)},
                                             each.at(2),
                                             first_move,
                                             static_cast<std::uint32_t>(moves.size()),
                                             std::vector<std::byte>(moves.size() * limits::move_bytes)});
    for (std::size_t move = 0; move < moves.size(); ++move)
      fill(&added.moves[move * limits::move_bytes], limits::move_bytes, moves[move]);
  }
  for (const document& each : both.at(1)) {
    effects_.push_back({std::make_unique<const effects>(each), static_cast<std::uint32_t>(calls_.size())});
    for (const dice_call& call : effects_.back().done->calls) calls_.push_back(&call);
    if (effects_.back().done->calls.empty()) calls_.push_back(&no_dice);
  }
}

link step_memory::first_link_to_find(const std::byte* state) {
  const std::span used = used_part(state, limits::state_bytes);
  const std::uint64_t hash =
      std::hash<std::string_view>{}({reinterpret_cast<const char*>(state), used.size()});
  return {static_cast<std::uint32_t>(hash >> 32) | finds_state, static_cast<std::uint32_t>(hash)};
}

/// The link that finds that state, or else the one that would, which leads to `unknown`.
link step_memory::search_for(const std::byte* state) const {
  link wanted = first_link_to_find(state);
  for (; const link* const found = links_.find(wanted.from, wanted.by); ++wanted.by)
    if (has_state(found->to, state)) return *found;
  return wanted;
}

[[gnu::noinline]] step_memory::node step_memory::find(const std::byte* state) const {
  return search_for(state).to;
}

std::span<const std::byte> step_memory::view_at(node position) const {
  return used_part(&nodes_[position + state_word + words_in(state_at(position))], limits::state_bytes);
}

/// Takes its state from `tokens`, and any view.
step_memory::node step_memory::add_position(std::uint32_t facts_number, const token*& tokens) {
  const auto take = [&] {
    const std::span packed = used_part(tokens, limits::state_bytes);
    const std::size_t count = packed.size() / sizeof(token);
    tokens += count;
    return packed;
  };
  const std::span sent = take();
  std::array<std::byte, limits::state_bytes> state; // with the zeros that end its last word
  std::fill_n(std::ranges::copy(sent, state.begin()).out, sent.size() % sizeof(std::uint32_t), std::byte{});
  const bool has_view = has_secrets_ && facts_.at(facts_number).is_choice();
  const std::span view = has_view ? take() : std::span<const std::byte>{};
  link found = search_for(state.data());
  if (found.to != unknown) {
    require_same_step(nodes_[found.to + facts_word] == facts_number);
    return found.to;
  }
  constexpr std::size_t alignment = 8; // in words, so that a short position lies in one cache line
  found.to = (nodes_.size() + alignment - 1) / alignment * alignment;
  nodes_.resize(found.to + state_word + words_in(sent) + words_in(view));
  nodes_[found.to + facts_word] = facts_number;
  auto* const room = reinterpret_cast<std::byte*>(&nodes_[found.to + state_word]);
  std::ranges::copy(sent, room);
  std::ranges::copy(view, room + words_in(sent) * sizeof(std::uint32_t));
  return links_.add(found).to;
}

void step_memory::add_throw(link whole, const std::uint64_t* results) {
  const std::size_t count = effects_of(whole).calls.size();
  node at = whole.from;
  for (std::size_t call = 0; call < std::max<std::size_t>(count, 1); ++call) {
    const std::uint32_t number = effects_[whole.effects].first_call + call;
    if (call_at(at) == nullptr) nodes_[at + call_word] = number;
    require_same_step(*call_at(at) == *calls_[number]);

    const bool is_last = call + 1 >= count;
    const std::uint32_t by = count == 0 ? 0 : code_of(results[call]);
    const node fresh_fork = nodes_.size();
    const link kept =
        links_.add(is_last ? link{at, by, whole.to, whole.effects} : link{at, by, fresh_fork, step_goes_on});
    require_same_step(is_last ? kept.to == whole.to : kept.effects == step_goes_on);
    if (kept.to == fresh_fork) nodes_.push_back(0);
    at = kept.to;
  }
}

[[gnu::noinline]] std::uint32_t step_memory::wide_code_of(std::uint64_t result) {
  constexpr std::size_t bytes_in_map = 48;
  const auto [found, is_new] = wide_codes_.try_emplace(result, first_wide_code + wide_codes_.size());
  if (is_new) other_bytes_ += bytes_in_map;
  return found->second;
}

const effects* step_memory::effects_between(node before, node after) const {
  const link* const found = links_.find(before | finds_effects, after);
  return found != nullptr ? &effects_of(*found) : nullptr;
}

const document* step_memory::answer_to(const std::string& question) const {
  const auto found = answers_.find(question);
  return found != answers_.end() ? &found->second : nullptr;
}

const document& step_memory::keep_answer(std::string question, const std::string& answer) {
  other_bytes_ += (question.size() + answer.size()) * bytes_for_byte_of_json;
  return answers_[std::move(question)] = document::parse(answer);
}

} // namespace dicegame::scripting
