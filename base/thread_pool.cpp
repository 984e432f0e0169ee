#include "base/thread_pool.hpp"

#include <system_error>
#include <utility>

namespace dicegame {

thread_pool::~thread_pool() {
  {
    const std::lock_guard lock{mutex_};
    is_stopping_ = true;
  }
  changed_.notify_all();
  for (std::thread& each : threads_) each.join();
}

void thread_pool::run(std::size_t task_count, const task& work) {
  if (task_count == 1) return work(0, 0);
  start_threads();
  std::unique_lock lock{mutex_};
  work_ = &work;
  task_count_ = task_count;
  next_task_ = 0;
  ++batch_;
  lock.unlock();
  changed_.notify_all();
  run_tasks(0);
  lock.lock();
  changed_.wait(lock, [this] { return busy_threads_ == 0; });
  work_ = nullptr; // tells a thread that wakes late that the batch is over
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void thread_pool::start_threads() {
  try {
    while (std::ssize(threads_) + 1 < threads_wanted_)
      threads_.emplace_back(&thread_pool::work_until_stopped, this, threads_.size() + 1, batch_);
  } catch (const std::system_error&) {
    threads_wanted_ = 0; // so that later batches do not try again
  }
}

void thread_pool::work_until_stopped(int worker, std::uint64_t last_batch) {
  std::unique_lock lock{mutex_};
  while (true) {
    changed_.wait(lock, [&] { return is_stopping_ || batch_ != last_batch; });
    if (is_stopping_) return;
    last_batch = batch_;
    if (work_ == nullptr) continue;
    ++busy_threads_;
    lock.unlock();
    run_tasks(worker);
    lock.lock();
    if (--busy_threads_ == 0) changed_.notify_all();
  }
}

void thread_pool::run_tasks(int worker) {
  for (std::size_t number = next_task_++; number < task_count_; number = next_task_++) {
    try {
      (*work_)(number, worker);
    } catch (...) {
      const std::lock_guard lock{mutex_};
      if (!failure_ || number < failed_task_) {
        failure_ = std::current_exception();
        failed_task_ = number;
      }
      next_task_ = task_count_; // no further task is started
    }
  }
}

} // namespace dicegame
