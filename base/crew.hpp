#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace dicegame {

/// Threads that share out numbered tasks. The caller is worker 0.
class crew {
public:
  using task = std::function<void(std::size_t number, int worker)>;

  /// It makes do with fewer threads if it cannot start them all.
  explicit crew(int threads) : wanted_(threads) {}
  ~crew();

  /// Returns when all are done. If some throw, it throws what the first of them did.
  void run(std::size_t tasks, const task& work);

private:
  void hire();
  void serve(int worker, std::uint64_t round_seen);
  void take_tasks(int worker);

  int wanted_;
  std::vector<std::thread> threads_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::uint64_t round_ = 0;
  std::size_t busy_ = 0;
  bool is_dismissed_ = false;

  const task* work_ = nullptr;
  std::size_t tasks_ = 0;
  std::atomic<std::size_t> next_ = 0;
  std::exception_ptr failure_;
  std::size_t failed_task_ = 0;
};

} // namespace dicegame
