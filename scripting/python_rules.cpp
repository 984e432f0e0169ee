// The single steps of a game in Python. Each is looked up in this thread's memory before Python is asked.
#include "scripting/python_rules.hpp"

#include "games/turns/drawing.hpp"
#include "scripting/batch_walk.hpp"

namespace dicegame::scripting {
namespace {

document question_for(const drawing& out) {
  using contents = detail::drawing_contents;
  auto scored = document::array();
  for (const detail::scoring& each : contents::scored(out))
    scored.push_back({each.seat, each.points, each.label});
  return {"draw", std::vector(contents::names(out).begin(), contents::names(out).end()), scored};
}

/// `part` is text, or else a call: ["name", seat], ["piece", seat] or ["die", face, kept].
void draw_part(const document& part, drawing& out) {
  if (part.is_string())
    out << part.get<std::string>();
  else if (part.at(0) == "name")
    out << out.name(part.at(1).get<int>());
  else if (part.at(0) == "piece")
    out.piece(part.at(1).get<int>());
  else
    out.die(part.at(1).get<std::string>(), part.at(2).get<bool>());
}

std::span<const std::byte> state_in(const std::byte* state) {
  return used_part(state, limits::state_bytes);
}

std::span<const std::byte> move_in(const std::byte* move) {
  return used_part(move, limits::move_bytes);
}

seated_game seated_game_of(script& source, const detail::turn_game_entry& game,
                           const detail::option_values& options, int seats) {
  document values = document::object();
  for (const auto& [name, chosen] : options)
    std::visit([&place = values[name]](const auto& content) { place = content; }, chosen);
  const std::string question = text_of({"seat", game.name, values, seats});
  return {source, question, fingerprint_of(question), game.has_secrets, game.has_notes};
}

class python_rules final : public turns::runtime_rules {
public:
  python_rules(script& source, const detail::turn_game_entry& game, const detail::option_values& options,
               int seats)
      : runtime_rules(game, seats), game_(seated_game_of(source, game, options, seats)),
        draws_(has_member(game.members, "draw")), narrates_moves_(has_member(game.members, "narrate_move")),
        has_payoffs_(game.has_payoffs), has_teams_(game.has_teams) {
    std::unique_lock lock{source.mutex};
    if (!source.files_read.contains(game_.key)) {
      lock.unlock();
      files_read = worker::of(source).seat(game_);
      lock.lock();
    }
    files_read = source.files_read.try_emplace(game_.key, files_read).first->second;
  }

  void start(std::byte* state) const override { fill(state, state_bytes, answer(R"(["start"])", {})); }
  step next(const std::byte* state) const override { return facts_of(state).next; }
  bool starts_turn(const std::byte* state) const override { return facts_of(state).starts_turn; }

  // It is also asked about blanked states, where `next` may make no sense.
  void offer_moves(const std::byte* state, move_offer& offer) const override {
    worker& python = worker::of(game_);
    if (const worker::node at = python.known_position_of(state);
        at != step_memory::unknown && python.memory.facts_at(at).is_choice()) {
      const step_memory::facts& known = python.memory.facts_at(at);
      for (std::size_t first = 0; first < known.moves.size(); first += move_bytes) offer(&known.moves[first]);
      return;
    }
    for (const document& each : python.answer(R"(["moves"])", {state_in(state)})) {
      std::array<std::byte, limits::move_bytes> move;
      fill(move.data(), move_bytes, each);
      offer(move.data());
    }
  }

  void play(std::byte* state, const std::byte* move, detail::score_keeper& score) const override {
    worker& python = worker::of(game_);
    const worker::node from = python.position_of(state);
    const std::uint32_t index = python.memory.facts_at(from).index_of(move);
    const link made = known_link(python, from, index, {step_kind::move, from, index});
    python.memory.effects_of(made).add_scores(score);
    python.move_to(made.to, state);
  }

  void roll(std::byte* state, detail::seeded_dice& dice, detail::score_keeper& score) const override {
    make_throw(state, dice, score, {.kind = step_kind::one_throw, .dice = dice.stream()});
  }

  void roll(std::byte* state, detail::every_throw& dice, detail::score_keeper& score) const override {
    make_throw(state, dice, score, {.kind = step_kind::every_throw});
  }

  void play_ahead(detail::turn_lanes& table, std::span<lane_in_play> lanes) const override {
    walk_batch(worker::of(game_), *this, table, lanes);
  }

  void look_at_every_move(const std::byte* state) const override {
    worker& python = worker::of(game_);
    const worker::node from = python.position_of(state);
    std::vector<step_memory::request> unknown;
    for (std::uint32_t move = 0; move < python.memory.facts_at(from).move_count; ++move)
      if (python.memory.links().find(from, move) == nullptr) unknown.push_back({step_kind::move, from, move});
    if (!unknown.empty()) python.make_steps(unknown);
  }

  void view(const std::byte* state, int seat, std::byte* shown) const override {
    if (!has_secrets) return overwrite(shown, state);
    worker& python = worker::of(game_);
    const worker::node at = python.known_position_of(state);
    if (at == step_memory::unknown || !python.memory.facts_at(at).is_choice() ||
        python.memory.facts_at(at).next.who != seat)
      return fill(shown, state_bytes, python.answer(text_of({"view", seat}), {state_in(state)}));
    overwrite(shown, python.memory.view_at(at).data());
  }

  void guess(std::byte* shown, int seat, detail::seeded_dice& dice) const override {
    const document& guessed = answer(text_of({"guess", seat, dice.stream().state}), {state_in(shown)});
    for (const effects done{guessed.at(0)}; const dice_call& each : done.calls) each.make(dice);
    fill(shown, state_bytes, guessed.at(1));
  }

  void observe(const std::byte* before, const std::byte* after, note_taker& note) const override {
    if (!takes_notes) return;
    worker& python = worker::of(game_);
    const worker::node from = python.memory.find(before);
    if (const effects* const known = python.memory.effects_between(from, python.known_position_of(after)))
      return known->take_notes(note);
    effects{python.answer(R"(["observe"])", {state_in(before), state_in(after)})}.take_notes(note);
  }

  void show(const std::byte* state, field_list& field) const override {
    for (const document& each : answer(R"(["show"])", {state_in(state)}))
      field(each.at(0).get_ref<const std::string&>(), shown_content{{}, each.at(1)});
  }

  std::string name(const std::byte* move) const override { return answer(R"(["name"])", {move_in(move)}); }

  void draw(const std::byte* state, drawing& out) const override {
    if (!draws_) return;
    for (const document& part : answer(text_of(question_for(out)), {state_in(state)})) draw_part(part, out);
  }

  void narrate_move(const std::byte* state, const std::byte* move, move_narrator out) const override {
    if (!narrates_moves_) return;
    for (const document& line : answer(R"(["narrate_move"])", {state_in(state), move_in(move)}))
      out.say(line.get<std::string>());
  }

  void payoffs(const std::byte* state, payoff_list& pay) const override {
    if (!has_payoffs_) return;
    for (const document& each : answer(R"(["payoffs"])", {state_in(state)}))
      pay(each.at(0).get<int>(), each.at(1).get<int>());
  }

  void teams(team_list& team) const override {
    if (!has_teams_) return;
    for (const document& each : answer(R"(["teams"])", {})) team(each.at(0), each.at(1));
  }

private:
  /// A field's content, whose type is known only now.
  struct shown_content : detail::variable_content {
    void visit(auto write) const {
      if (content.is_boolean()) return write(content.get<bool>());
      if (content.is_number()) return write(content.get<std::int64_t>());
      if (content.is_string()) return write(content.get_ref<const std::string&>());
      std::vector<shown_content> items;
      for (const document& each : content) items.push_back({{}, each});
      write(items);
    }

    const document& content;
  };

  const document& answer(std::string_view question,
                         std::initializer_list<std::span<const std::byte>> states) const {
    return worker::of(game_).answer(question, states);
  }

  const step_memory::facts& facts_of(const std::byte* state) const {
    worker& python = worker::of(game_);
    return python.memory.facts_at(python.position_of(state));
  }

  static link known_link(worker& python, worker::node from, std::uint32_t by,
                         const step_memory::request& if_new) {
    if (const link* const found = python.memory.links().find(from, by)) return *found;
    python.make_steps({&if_new, 1});
    if (const link* const found = python.memory.links().find(from, by)) return *found;
    throw detail::broken_rule{"threw other dice when called again; keep all that changes in the state"};
  }

  /// Makes the same calls of the dice as Python did, and follows their results.
  void make_throw(std::byte* state, auto& dice, detail::score_keeper& score,
                  step_memory::request if_new) const {
    worker& python = worker::of(game_);
    if_new.from = python.position_of(state);
    if (python.memory.call_at(if_new.from) == nullptr) python.make_steps({&if_new, 1});
    link made{.to = if_new.from};
    do {
      const std::uint32_t by = python.memory.code_of(python.memory.call_at(made.to)->make(dice));
      made = known_link(python, made.to, by, if_new);
    } while (made.effects == step_memory::step_goes_on);

    const effects& done = python.memory.effects_of(made);
    for (const std::string_view remark : done.remarks) dice.say(remark);
    done.add_scores(score);
    python.move_to(made.to, state);
  }

  seated_game game_;
  bool draws_;
  bool narrates_moves_;
  bool has_payoffs_;
  bool has_teams_;
};

} // namespace

std::unique_ptr<const turns::runtime_rules> make_python_rules(script& source,
                                                              const detail::turn_game_entry& game,
                                                              const detail::option_values& options,
                                                              int seats) {
  return std::make_unique<const python_rules>(source, game, options, seats);
}

} // namespace dicegame::scripting
