#include "system/quota.hpp"

#include "base/limits.hpp"
#include "tests/scratch_folder.hpp"

#include <gtest/gtest.h>

namespace dicegame {
namespace {

TEST(cpu_quota, is_the_lowest_on_the_path_of_a_nested_group) {
  const scratch_folder root;
  root.write("proc/self/cgroup", "0::/class/job/step\n");
  root.write("sys/fs/cgroup/class/cpu.max", "250000 100000\n");
  root.write("sys/fs/cgroup/class/job/cpu.max", "800000 100000\n");
  root.write("sys/fs/cgroup/class/job/step/cpu.max", "max 100000\n");
  root.write("sys/fs/cgroup/other/cpu.max", "100000 100000\n");
  EXPECT_EQ(cores_in_quota(root.path), 3);
}

TEST(cpu_quota, is_read_in_version_1_even_where_a_container_hides_the_path) {
  const scratch_folder root;
  root.write("proc/self/cgroup", "5:cpuset:/\n4:cpu,cpuacct:/docker/abc\n0::/\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "200000\n");
  EXPECT_EQ(cores_in_quota(root.path), 2);
  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(cores_in_quota(root.path), limits::threads);
}

TEST(memory_quota, is_the_lowest_in_either_version) {
  const scratch_folder root;
  root.write("proc/self/cgroup", "3:memory:/old\n0::/class/job\n");
  root.write("sys/fs/cgroup/class/memory.max", "7000000\n");
  root.write("sys/fs/cgroup/class/job/memory.max", "max\n");
  EXPECT_EQ(usable_memory(root.path), 7'000'000);
  root.write("sys/fs/cgroup/memory/old/memory.limit_in_bytes", "5000000\n");
  EXPECT_EQ(usable_memory(root.path), 5'000'000);
}

} // namespace
} // namespace dicegame
