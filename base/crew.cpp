#include "base/crew.hpp"

#include <system_error>
#include <utility>

namespace dicegame {

crew::~crew() {
  {
    const std::lock_guard lock{mutex_};
    is_dismissed_ = true;
  }
  changed_.notify_all();
  for (std::thread& each : threads_) each.join();
}

void crew::run(std::size_t tasks, const task& work) {
  if (tasks == 1) return work(0, 0);
  hire();
  std::unique_lock lock{mutex_};
  work_ = &work;
  tasks_ = tasks;
  next_ = 0;
  ++round_;
  lock.unlock();
  changed_.notify_all();
  take_tasks(0);
  lock.lock();
  changed_.wait(lock, [this] { return busy_ == 0; });
  work_ = nullptr; // for a thread that wakes late
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void crew::hire() {
  try {
    while (std::ssize(threads_) + 1 < wanted_)
      threads_.emplace_back(&crew::serve, this, threads_.size() + 1, round_);
  } catch (const std::system_error&) {
    wanted_ = 0;
  }
}

void crew::serve(int worker, std::uint64_t round_seen) {
  for (std::unique_lock lock{mutex_};; round_seen = round_) {
    changed_.wait(lock, [&] { return is_dismissed_ || round_ != round_seen; });
    if (is_dismissed_) return;
    if (work_ == nullptr) continue;
    ++busy_;
    lock.unlock();
    take_tasks(worker);
    lock.lock();
    if (--busy_ == 0) changed_.notify_all();
  }
}

void crew::take_tasks(int worker) {
  for (std::size_t number = 0; (number = next_++) < tasks_;) {
    try {
      (*work_)(number, worker);
    } catch (...) {
      const std::lock_guard lock{mutex_};
      if (!failure_ || number < failed_task_)
        std::tie(failure_, failed_task_) = std::pair{std::current_exception(), number};
      next_ = tasks_;
    }
  }
}

} // namespace dicegame
