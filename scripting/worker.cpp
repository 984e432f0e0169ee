#include "scripting/worker.hpp"

#include <pthread.h>

namespace dicegame::scripting {

/// The workers of one thread. When it ends, other threads get them, with all that they remember.
struct lent_workers {
  ~lent_workers() {
    for (worker* const each : all) {
      const std::lock_guard lock{each->source_.mutex};
      each->source_.idle.push_back(each);
    }
  }

  static void note_fork() {
    ++forks;
    worker::last_used = nullptr;
  }

  /// A worker from before a fork is no use to the child, which has closed its pipes.
  static inline std::atomic<int> forks = 0;

  std::vector<worker*> all;
};

worker& worker::of(script& source) {
  [[maybe_unused]] static const int registered = pthread_atfork(nullptr, nullptr, lent_workers::note_fork);
  thread_local lent_workers lent;
  const auto is_fit = [&](const worker* each) {
    return &each->source_ == &source && each->forks_before_ == lent_workers::forks;
  };
  if (const auto own = std::ranges::find_if(lent.all, is_fit); own != lent.all.end()) return **own;

  const std::lock_guard lock{source.mutex};
  if (source.idle.empty() || !is_fit(source.idle.back()))
    return *lent.all.emplace_back(new worker{source, lent_workers::forks});
  lent.all.push_back(source.idle.back());
  source.idle.pop_back();
  return *lent.all.back();
}

worker& worker::seated_for(const seated_game& game) {
  if (key_ != game.key) seat(game);
  return *(last_used = this);
}

void worker::load() {
  if (python_) return;
  python_.emplace();
  try {
    document found = set_up(text_of({"load", source_.file.string()}));
    const std::vector<std::string> modules = found.at("files");
    const fingerprint contents =
        fingerprint_of_files({modules.begin(), modules.end()}, fingerprint_of_file(source_.file).value_or(0));
    if (!source_.contents) {
      source_.description = std::move(found);
      source_.contents = contents;
    }
    if (source_.contents != contents)
      throw detail::broken_rule{"were changed on disk after they had been loaded; start again"};
  } catch (const detail::broken_rule& fault) {
    python_.reset();
    throw turns::rules_lost{fault.what()};
  }
}

std::vector<std::string> worker::seat(const seated_game& game) {
  key_.reset();
  load();
  const document files = set_up(game.question);
  memory = {game.has_secrets, game.has_notes};
  recent_ = {};
  steps_made_ = new_steps_ = 0;
  key_ = game.key;
  return files;
}

document worker::set_up(const std::string& question) {
  return document::parse(exchange({.text = question}, /*sets_up=*/true).text);
}

[[gnu::noinline]] worker::node worker::examine(const std::byte* state) {
  make_steps({{{.kind = step_kind::examine, .state = state}}});
  if (const node learnt = known_position_of(state); learnt != step_memory::unknown) return learnt;
  throw detail::broken_rule{"were handed a state that is not theirs; use the same rules everywhere"};
}

void worker::move_to(node position, std::byte* state) {
  overwrite(state, memory.state_at(position).data());
  recent_at(state) = position;
}

void worker::make_steps(std::span<const step_memory::request> steps) {
  memory.learn(steps, exchange(memory.message_for(steps)));
  forget_if_full();
}

void worker::count_steps(std::size_t made, std::size_t new_ones) {
  constexpr std::size_t bytes_for_trial = 16 * limits::mebibyte;
  steps_made_ += made;
  new_steps_ += new_ones;
  const bool seldom_helps = 4 * new_steps_ > 3 * steps_made_;
  if (seldom_helps && memory.bytes() > bytes_for_trial) key_.reset();
}

const document& worker::answer(std::string_view question,
                               std::initializer_list<std::span<const std::byte>> states) {
  std::string key{question};
  for (const std::span<const std::byte> each : states)
    key.append(reinterpret_cast<const char*>(each.data()), each.size());
  if (const document* const known = memory.answer_to(key)) return *known;

  message request{.text = std::string{question}};
  for (const std::span<const std::byte> each : states) request.add_tokens(each);
  const document& given = memory.keep_answer(std::move(key), exchange(request).text);
  forget_if_full();
  return given;
}

message worker::exchange(const message& request, bool sets_up) try {
  failed_step_ = 0;
  message reply = python_->exchange(request, sets_up);
  if (reply.what == message::kind::usual) return reply;
  const std::string cause = document::parse(reply.text);
  if (reply.what == message::kind::unsolvable) {
    if (cause == "dice") throw detail::too_many_dice{};
    throw detail::too_many_outcomes{};
  }
  failed_step_ = reply.numbers.at(0);
  if (reply.what == message::kind::hang) throw turns::rules_lost{cause};
  throw detail::broken_rule{cause};
} catch (const turns::rules_lost&) {
  key_.reset();
  python_.reset();
  throw;
}

/// The caller still holds nodes, so this only has the next call of `of` seat the game afresh.
void worker::forget_if_full() {
  if (memory.bytes() > limits::remembered_steps_bytes) key_.reset();
}

} // namespace dicegame::scripting
