#pragma once

#include <caf/detail/thread_safe_actor_clock.hpp>
#include <caf/mailbox_element.hpp>

#include <map>

namespace dicegame::actors {

struct member;

/// A message on its way. Without a message, it only lets its receiver run.
struct envelope {
  std::shared_ptr<member> from; // null for a timer, and for a sender outside the simulation
  caf::strong_actor_ptr to;
  caf::mailbox_element_ptr message;
};

/// A clock on which no time passes until it is told to, so that waiting costs nothing. It is for one thread.
/// Its base class is only what CAF's scheduler must return.
class virtual_clock final : public caf::detail::thread_safe_actor_clock {
public:
  static constexpr time_point origin{std::chrono::seconds{1}}; // CAF takes a time of 0 for none

  time_point now() const noexcept override { return now_; }

  void deliver_at(time_point due, envelope sent) { timers_.emplace(due, timer{std::move(sent)}); }
  bool has_timers() const { return !timers_.empty(); }
  bool has_any(const std::function<bool(const envelope&)>& is_wanted) const;
  /// Moves on to the next time at which anything is due, and returns that in the order in which it was set.
  std::vector<envelope> advance();
  /// Call it only while no timer is set.
  void rewind() { now_ = origin; }

  void set_ordinary_timeout(time_point due, caf::abstract_actor* self, caf::atom_value type,
                            std::uint64_t id) override;
  void set_multi_timeout(time_point due, caf::abstract_actor* self, caf::atom_value type,
                         std::uint64_t id) override;
  void set_request_timeout(time_point due, caf::abstract_actor* self, caf::message_id id) override;
  void cancel_ordinary_timeout(caf::abstract_actor* self, caf::atom_value type) override;
  void cancel_request_timeout(caf::abstract_actor* self, caf::message_id id) override;
  void cancel_timeouts(caf::abstract_actor* self) override;
  void schedule_message(time_point due, caf::strong_actor_ptr receiver,
                        caf::mailbox_element_ptr content) override;
  void schedule_message(time_point due, caf::group target, caf::strong_actor_ptr sender,
                        caf::message content) override;
  void cancel_all() override;

private:
  struct timer {
    envelope sent;
    bool is_timeout = false; // so it can be cancelled
  };

  void set_timeout(time_point due, caf::abstract_actor* self, caf::mailbox_element_ptr message);
  void cancel_timeouts_if(caf::abstract_actor* self,
                          const std::function<bool(caf::mailbox_element&)>& is_meant);

  time_point now_ = origin;
  std::multimap<time_point, timer> timers_;
};

} // namespace dicegame::actors
