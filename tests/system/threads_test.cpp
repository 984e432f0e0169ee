#include "system/threads.hpp"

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

} // namespace
} // namespace dicegame
