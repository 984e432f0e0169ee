#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace dicegame {

/// Runs batches of numbered tasks in parallel. The calling thread takes part, as worker 0.
class thread_pool {
public:
  using task = std::function<void(std::size_t number, int worker)>;

  /// Threads are started when a batch first needs them. If some cannot start, the pool works with fewer.
  explicit thread_pool(int threads) : threads_wanted_(threads) {}
  ~thread_pool();

  /// Returns when all the tasks are done. If some throw, it rethrows the exception of the lowest-numbered.
  void run(std::size_t task_count, const task& work);

private:
  void start_threads();
  void work_until_stopped(int worker, std::uint64_t last_batch);
  void run_tasks(int worker);

  int threads_wanted_;
  std::vector<std::thread> threads_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::uint64_t batch_ = 0; // counts the batches, so that a thread can tell a new one from the last
  std::size_t busy_threads_ = 0;
  bool is_stopping_ = false;

  // The batch that is being run.
  const task* work_ = nullptr;
  std::size_t task_count_ = 0;
  std::atomic<std::size_t> next_task_ = 0;
  std::exception_ptr failure_;
  std::size_t failed_task_ = 0;
};

} // namespace dicegame
