#pragma once

#include "actors/protocol.hpp"
#include "actors/runtime/engine.hpp"

#include <caf/actor_system.hpp>
#include <caf/event_based_actor.hpp>
#include <caf/send.hpp>

template <class Message>
requires requires(const Message& message) {
  is_in_protocol(message);
}
struct caf::allowed_unsafe_message_type<Message> : std::true_type {};

namespace dicegame::actors {

/// "the message TYPE", where CAF would only say that it is unprintable.
std::string name_of_message(const caf::type_erased_tuple& message);

/// The base of our own actors. They lose no exception, and let no message pass unnoticed.
class actor : public caf::event_based_actor {
public:
  actor(caf::actor_config& config, engine& host);

  resume_result resume(caf::execution_unit* worker, std::size_t most_messages) override;

protected:
  using clock_type = std::chrono::steady_clock;

  /// Called inside the `catch`, and the actor then quits. This one ends the run.
  virtual void on_exception();

  /// For an error, or a message that no handler takes. This one ends the run, and names it.
  virtual void on_stray_message(const std::string& message);

  bool is_from_peer();
  caf::actor handle() { return caf::actor_cast<caf::actor>(this); }
  caf::actor sender() { return caf::actor_cast<caf::actor>(current_sender()); }

  /// Like `send`, but the receiver runs on any free core rather than on this one.
  template <class Message>
  void hand_off(const caf::actor& receiver, Message message) {
    caf::send_as(handle(), receiver, std::move(message));
  }

  void at_time(clock_type::time_point due, std::function<void()> next);
  /// At once, if there is no time to wait for.
  void when(std::optional<clock_type::time_point> due, auto next) { due ? at_time(*due, next) : next(); }
  void after(std::chrono::microseconds wait, std::function<void()> next);

  /// Does slow `work` on a thread of its own, so it must own whatever it uses. Then, unless this actor has
  /// quit, `then` is called here with the result, or what `work` threw is thrown here.
  template <class Work, class Then>
  void in_background(Work work, Then then) {
    using result = std::invoke_result_t<Work>;
    if constexpr (std::is_void_v<result>) {
      start_errand(std::move(work), std::move(then));
    } else {
      const auto found = std::make_shared<std::optional<result>>();
      start_errand([found, work = std::move(work)]() mutable { found->emplace(work()); },
                   [found, then = std::move(then)] { then(std::move(**found)); });
    }
  }

  engine& host() { return host_; }

private:
  void start_errand(std::function<void()> work, std::function<void()> then);

  engine& host_;
};

/// It first runs when it gets a message, on the core of the sender.
template <class Actor, class... Arguments>
caf::actor spawn_on(engine& host, Arguments&&... arguments) {
  return host.system().spawn<Actor, caf::lazy_init>(std::forward<Arguments>(arguments)...);
}

/// For an actor that blocks.
template <class Actor, class... Arguments>
caf::actor spawn_with_own_thread(engine& host, Arguments&&... arguments) {
  return host.system().spawn<Actor, caf::detached>(std::forward<Arguments>(arguments)...);
}

} // namespace dicegame::actors
