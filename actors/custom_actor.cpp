#include "actors/custom_actor.hpp"

#include "actors/runtime/helpers.hpp"
#include "actors/schedule/simulation.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <map>

namespace dicegame::actors {

/// What the adapter can see of the user's actor from another thread.
struct custom_actor_adapter::meter {
  std::uint64_t most_messages = 0;
  std::atomic<std::chrono::nanoseconds> busy{};
  std::atomic<bool> has_work = false; // so that time in our queues is not held against it
  std::string last_words;             // read only after it is down
};

namespace {

using meter = custom_actor_adapter::meter;

/// How many more messages the user's handler on this thread may send to its adapter.
thread_local std::optional<std::uint64_t> allowance;

/// The helpers of `seat::spawn`, which any of a player's actors may call. They keep the seat alive.
class household {
public:
  static std::shared_ptr<household> of(dicegame::seat given) {
    auto made = std::make_shared<household>();
    made->seat = std::move(given);
    made->seat.adopt = [weak = std::weak_ptr{made}](const caf::actor& helper, std::string name) {
      simulation::name_helper(helper, std::move(name));
      const std::shared_ptr<household> own = weak.lock();
      if (!own || !own->add(helper)) return caf::anon_send_exit(helper, caf::exit_reason::kill);
      helper->attach_functor([own, id = helper.id()] { own->forget(id); });
    };
    return made;
  }

  void end() {
    std::unique_lock lock{mutex_};
    has_ended_ = true;
    const std::map<caf::actor_id, caf::actor> left = std::exchange(helpers_, {});
    lock.unlock();
    for (const auto& [id, each] : left) caf::anon_send_exit(each, caf::exit_reason::kill);
  }

  dicegame::seat seat;

private:
  bool add(const caf::actor& helper) {
    const std::lock_guard lock{mutex_};
    return !has_ended_ && helpers_.emplace(helper.id(), helper).second;
  }

  void forget(caf::actor_id helper) {
    const std::lock_guard lock{mutex_};
    helpers_.erase(helper);
  }

  std::mutex mutex_;
  std::map<caf::actor_id, caf::actor> helpers_;
  bool has_ended_ = false;
};

class users_actor final : public caf::event_based_actor {
public:
  users_actor(caf::actor_config& config, seat_setup setup, caf::actor adapter, std::shared_ptr<meter> shown)
      : caf::event_based_actor(config), setup_(std::move(setup)),
        household_(household::of(
            {std::move(adapter), static_cast<int>(setup_.game().players.size()), setup_.key, &system()})),
        meter_(std::move(shown)) {
    set_exception_handler([this](caf::scheduled_actor*, std::exception_ptr& problem) -> caf::error {
      try {
        std::rethrow_exception(problem);
      } catch (const foul& runaway) {
        meter_->last_words = runaway.what();
      } catch (...) {
        meter_->last_words = "threw an exception: " + what_was_thrown();
      }
      return make_error(caf::sec::runtime_error, meter_->last_words);
    });
    set_default_handler([this](caf::scheduled_actor*, caf::message_view& stray) -> caf::result<caf::message> {
      meter_->last_words = fmt::format(
          "has no handler for {}; check its handlers against the traits that it was registered with",
          name_of_message(stray.content()));
      quit(make_error(caf::sec::unexpected_message, name_of_message(stray.content())));
      return caf::delegated<caf::message>{};
    });
  }

  caf::behavior make_behavior() override {
    body_ = std::any_cast<detail::actor_body>(setup_.plays().code->make(setup_.plays().code_options));
    return body_(this, household_->seat);
  }

  void enqueue(caf::mailbox_element_ptr message, caf::execution_unit* worker) override {
    meter_->has_work = true;
    caf::event_based_actor::enqueue(std::move(message), worker);
  }
  using caf::event_based_actor::enqueue;

  // One message at a time, so that the watchdog times each handler by itself.
  resume_result resume(caf::execution_unit* worker, std::size_t most_messages) override {
    const std::shared_ptr<meter> shown = meter_;
    const auto start = std::chrono::steady_clock::now();
    const this_worker::runs_player watched{setup_};
    resume_result next = resume_later;
    for (std::size_t i = 0; i < std::max<std::size_t>(most_messages, 1) && next == resume_later; ++i) {
      this_worker::runs_player::again();
      allowance = shown->most_messages;
      next = caf::event_based_actor::resume(worker, std::min<std::size_t>(most_messages, 1));
    }
    allowance.reset();
    shown->busy = shown->busy.load() + (std::chrono::steady_clock::now() - start);
    shown->has_work = next == resume_later;
    return next;
  }

  void on_exit() override { household_->end(); }

private:
  seat_setup setup_;
  std::shared_ptr<household> household_;
  std::shared_ptr<meter> meter_;
  detail::actor_body body_;
};

/// CAF replies with an empty message for a handler that returns nothing.
std::string wrong_reply(const caf::message& reply) {
  if (reply.empty())
    return "got an empty reply to a request; a helper's handler must return its reply, or to reply later "
           "return a `make_response_promise()` or call `delegate`";
  return fmt::format("got {} in reply to a request; make its `then` or `await` take that type",
                     name_of_message(reply.content()));
}

} // namespace

custom_actor_adapter::custom_actor_adapter(caf::actor_config& config, seat_setup seat,
                                           std::uint64_t most_messages)
    : player_actor(config, std::move(seat)), meter_(std::make_shared<meter>()) {
  meter_->most_messages = most_messages;
  set_down_handler([this](const caf::down_msg& down) { on_custom_actor_down(down.reason); });
}

// This runs inside the sender's handler, which is the only place where an endless loop of sends can be
// broken.
void custom_actor_adapter::enqueue(caf::mailbox_element_ptr message, caf::execution_unit* worker) {
  if (allowance && (*allowance)-- == 0) {
    allowance.reset();
    throw foul{fmt::format("sent over {} messages from one handler; its loop never reaches its end",
                           grouped(meter_->most_messages))};
  }
  simulation::note_answer(*this, *message);
  player_actor::enqueue(std::move(message), worker);
}

void custom_actor_adapter::on_exit() {
  send_exit(std::exchange(custom_, nullptr), caf::exit_reason::kill);
  player_actor::on_exit();
}

caf::behavior custom_actor_adapter::make_behavior() {
  return questions().or_else(
      [this](msg::begin) {
        meet_referee();
        spawn_users_actor();
        if (!simulation::is_scheduled()) tick();
        ready({.endings = seat().plays().hears_endings()});
      },
      [this](const msg::endings& heard) {
        for (const ended_game& each : heard.games) pass_on(ending{each.game, each.is_won_by(number())});
      },
      [this](msg::finish) { // whatever it sent before it goes down is still checked
        finishing_ = true;
        silent_ = {};
        send_exit(custom_, caf::exit_reason::kill);
      });
}

void custom_actor_adapter::spawn_users_actor() {
  const std::shared_ptr<const audience>& watching = seat().table->watching;
  if (simulation::is_scheduled() || !watching || !watching->on_message) {
    custom_ = spawn<users_actor, caf::monitored>(seat(), handle(), meter_);
    return;
  }
  custom_ = spawn<users_actor, caf::lazy_init>(seat(), handle(), meter_);
  monitor(simulation::watch_users_actor(custom_, seat()));
}

void custom_actor_adapter::on_stray_message(const std::string& message) {
  blame(
      fmt::format("sent its referee {}, which is not the answer that it owed; <dicegame/actor.hpp> lists the "
                  "messages, and <dicegame/game_actor.hpp> those of a turn game",
                  message));
}

void custom_actor_adapter::on_custom_actor_down(const caf::error& reason) {
  if (!meter_->last_words.empty()) blame(meter_->last_words);
  if (reason == caf::sec::unexpected_message && reason.context().match_elements<std::string>())
    blame(fmt::format("an actor that it spawned has no handler for {}; add one",
                      reason.context().get_as<std::string>(0)));
  if (reason == caf::sec::runtime_error && reason.context().match_elements<std::string>())
    blame("an actor that it spawned " + reason_text(reason));
  if (finishing_) return finished();
  if (reason == caf::sec::unexpected_response) blame(wrong_reply(reason.context()));
  if (reason == caf::sec::request_receiver_down)
    blame("sent a request to a helper that had ended; `dicegame check --players` can trace why");
  blame(reason ? "quit before the match was over: " + system().render(reason)
               : "quit before the match was over");
}

void custom_actor_adapter::owes(std::size_t answers) {
  answered_since_tick_ = true;
  owed_ = answers;
  if (answers == 0) check_budget();
  if (answers > 0 && simulation::is_scheduled() && !std::exchange(is_on_virtual_clock_, true))
    after(limits::watchdog_tick, [this] { virtual_tick(); });
}

// No real time may touch a schedule, so only the virtual time in which it owes an answer counts.
void custom_actor_adapter::virtual_tick() {
  is_on_virtual_clock_ = owed_ > 0;
  if (!is_on_virtual_clock_) return;
  if (const auto why = simulation::why_stuck(number())) blame(*why);
  silent_ =
      std::exchange(answered_since_tick_, false) ? limits::watchdog_tick : silent_ + limits::watchdog_tick;
  check_timeout();
  after(limits::watchdog_tick, [this] { virtual_tick(); });
}

void custom_actor_adapter::check_timeout() const {
  if (silent_ < seat().plays().timeout) return;
  blame(fmt::format(
      "{} within the timeout of {}{}", finishing_ ? "did not stop awaiting a reply" : "gave no answer",
      spoken_duration(seat().plays().timeout),
      simulation::is_scheduled() ? "" : "; `dicegame check --players` may tell what it waits for"));
}

void custom_actor_adapter::tick() {
  const auto busy = meter_->busy.load();
  const auto worked = busy - std::exchange(busy_at_tick_, busy);
  if (std::exchange(answered_since_tick_, false) || (owed_ == 0 && !finishing_)) {
    silent_ = {};
  } else {
    const auto idle = meter_->has_work || host().watching().is_held_up(seat())
                          ? std::chrono::nanoseconds{0}
                          : std::max<std::chrono::nanoseconds>(limits::watchdog_tick - worked, {});
    silent_ += worked + idle;
    idle_while_owing_ += idle;
  }
  check_timeout();
  check_budget();
  after(limits::watchdog_tick, [this] { tick(); });
}

void custom_actor_adapter::check_budget() const {
  if (const auto budget = seat().plays().time_budget;
      budget && meter_->busy.load() + idle_while_owing_ > *budget)
    blame(fmt::format("used up its time_budget of {}", spoken_duration(*budget)));
}

} // namespace dicegame::actors
