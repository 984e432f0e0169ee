#include "games/turns/exact/linear_system.hpp"

#include <numeric>

namespace dicegame::turns {

void linear_system::set_slopes(std::size_t unknown, const std::uint32_t* sources,
                               std::span<const bounds> slopes) {
  std::vector<slope>& own = slopes_[unknown / members_in_block];
  std::uint32_t end = unknown % members_in_block == 0 ? 0 : ends_of_slopes_[unknown - 1];
  if (own.size() < end + slopes.size()) own.resize(end + end / 4 + slopes.size());
  for (const bounds each : slopes) {
    own[end] = {rough(each), *sources};
    end += (*sources++ < constants_.size()) & (each[0] + each[1] > 0);
  }
  ends_of_slopes_[unknown] = end;
}

void linear_system::for_each_block(std::size_t first, std::size_t end, const auto& work) {
  const auto one = [&](std::size_t task, int /*worker*/) {
    const std::size_t start = (first + task) * members_in_block;
    work(first + task, start, std::min(start + members_in_block, constants_.size()));
  };
  if (constants_.size() >= large_component) return threads_.run(end - first, one);
  for (std::size_t task = 0; first + task < end; ++task) one(task, 0);
}

void linear_system::for_each(const auto& work) {
  for_each_block(0, slopes_.size(), [&](std::size_t /*block*/, std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) work(i);
  });
}

bounds linear_system::sum_of(const auto& term) {
  std::vector<bounds> of_block(slopes_.size());
  for_each_block(0, slopes_.size(), [&](std::size_t block, std::size_t first, std::size_t end) {
    bounds sum{};
    for (std::size_t i = first; i < end; ++i) sum += term(i);
    of_block[block] = sum;
  });
  return std::accumulate(of_block.begin(), of_block.end(), bounds{});
}

// A large system goes in stages, each worked out from the values before it, so threads cannot change the
// result.
void linear_system::sweep(vector& x, bool adds_constants) {
  constexpr std::size_t stages_in_sweep = 64;
  const bool is_large = x.size() >= large_component;
  const std::size_t blocks = is_large ? slopes_.size() / stages_in_sweep + 1 : slopes_.size();
  vector staged(is_large ? blocks * members_in_block : 0);
  for (std::size_t stage = 0; stage < slopes_.size(); stage += blocks) {
    const std::size_t start = stage * members_in_block;
    for_each_block(stage, std::min(stage + blocks, slopes_.size()),
                   [&](std::size_t block, std::size_t first, std::size_t end) {
                     const slope* const slopes = slopes_[block].data();
                     pair* const out = is_large ? staged.data() : x.data();
                     for (std::size_t i = first, at = 0; i < end; ++i) {
                       pair value = adds_constants ? constants_[i] : pair{};
                       for (; at < ends_of_slopes_[i]; ++at) value += slopes[at].by * x[slopes[at].unknown];
                       out[i - start] = value;
                     }
                   });
    std::copy_n(staged.begin(), std::min(staged.size(), x.size() - start), &x[start]);
  }
}

void linear_system::find_loss(const vector& x, vector& loss) {
  sweep(loss = x, false);
  for_each([&](std::size_t i) { loss[i] = x[i] - loss[i]; });
}

// Van der Vorst's BiCGSTAB, to find the x that a sweep leaves as it is.
std::size_t linear_system::solve(double close_enough, std::size_t most_sweeps) {
  const auto dot = [this](const vector& one, const vector& other) {
    return sum_of([&](std::size_t i) { return widened(one[i]) * widened(other[i]); });
  };
  const auto ratio = [](bounds top, bounds bottom) { return rough(bottom != 0 ? top / bottom : bounds{}); };
  const std::size_t size = constants_.size();
  vector change(size); // that a sweep would make to x
  sweep(change, true);
  const vector first_change = change;
  vector direction = change;
  vector loss_of_direction;
  vector loss_of_change;
  x_.assign(size, pair{});
  const bounds first_overlap = dot(change, change);

  std::size_t sweeps = 1;
  for (bounds overlap = first_overlap, too_far{1}; middle(too_far) > 0 && sweeps < most_sweeps; sweeps += 2) {
    find_loss(direction, loss_of_direction);
    const pair stride = ratio(overlap, dot(first_change, loss_of_direction));
    for_each([&](std::size_t i) { change[i] -= stride * loss_of_direction[i]; });
    find_loss(change, loss_of_change);
    const pair smoothing = ratio(dot(loss_of_change, change), dot(loss_of_change, loss_of_change));
    too_far = sum_of([&](std::size_t i) {
      x_[i] += stride * direction[i] + smoothing * change[i];
      const bounds left = widened(change[i] -= smoothing * loss_of_change[i]);
      return left * left > close_enough * close_enough ? bounds{1, 1} : bounds{};
    });
    const bounds last_overlap = std::exchange(overlap, dot(first_change, change));
    const pair kept = ratio(overlap * widened(stride), last_overlap * widened(smoothing));
    for_each([&](std::size_t i) {
      direction[i] = change[i] + kept * (direction[i] - smoothing * loss_of_direction[i]);
    });
  }
  if (!(middle(dot(change, change)) < middle(first_overlap))) x_ = constants_;
  return sweeps;
}

} // namespace dicegame::turns
