#include "engine/machine.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <fstream>
#include <random>
#include <span>
#include <string>

#include "engine/large_buffer.hpp"

namespace outflank {
namespace {

// A folder that stands for the root of a machine.
struct FakeRoot {
  std::filesystem::path path = std::filesystem::temp_directory_path() /
                               ("outflank-root-" + std::to_string(std::random_device{}()));

  ~FakeRoot() { std::filesystem::remove_all(path); }

  void write(const std::string& file, const std::string& text) const {
    std::filesystem::create_directories((path / file).parent_path());
    std::ofstream(path / file) << text;
  }
};

TEST_CASE("a large buffer is all zero when it is new, and again once it is cleared") {
  constexpr std::size_t kBytes = 3 << 20;
  LargeBuffer buffer(kBytes);
  const std::span bytes(buffer.as<char>(), kBytes);
  CHECK(std::ranges::count(bytes, 0) == kBytes);
  std::ranges::fill(bytes, 1);
  buffer.zero();
  CHECK(std::ranges::count(bytes, 0) == kBytes);
}

TEST_CASE("a systemd unit has the tightest limits of its own group and of those above") {
  const FakeRoot root;
  root.write("proc/self/cgroup", "0::/system.slice/outflank.service\n");
  root.write("proc/self/mountinfo",
             "22 1 8:1 / / rw shared:1 - ext4 /dev/sda1 rw\n"
             "35 24 0:30 / /sys/fs/cgroup rw,nosuid shared:9 - cgroup2 cgroup2 rw,nsdelegate\n");
  const std::string slice = "sys/fs/cgroup/system.slice/";
  root.write(slice + "outflank.service/memory.max", "max\n");
  root.write(slice + "outflank.service/cpu.max", "max 100000\n");
  root.write(slice + "other.service/memory.max", "1048576\n");
  CHECK_FALSE(read_group_limits(root.path).memory_mb);
  CHECK_FALSE(read_group_limits(root.path).cores);

  root.write(slice + "memory.max", "536870912\n");
  root.write(slice + "cpu.max", "400000 100000\n");
  root.write(slice + "outflank.service/cpu.max", "75000 50000\n");
  CHECK(read_group_limits(root.path).memory_mb.value_or(0) == 512);
  CHECK(read_group_limits(root.path).cores.value_or(0) == 1.5);
}

TEST_CASE("a container of cgroup v1 finds its own group at the top of each mount") {
  const FakeRoot root;
  root.write("proc/self/cgroup",
             "5:cpuset:/\n4:memory:/docker/abc\n3:cpu,cpuacct:/docker/abc/inner\n0::/\n");
  root.write(
      "proc/self/mountinfo",
      "40 36 0:36 /docker/abc /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory\n"
      "41 36 0:37 /docker/abc /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct\n");
  root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "268435456\n");
  const std::string cpu = "sys/fs/cgroup/cpu,cpuacct/";
  root.write(cpu + "cpu.cfs_quota_us", "200000\n");
  root.write(cpu + "cpu.cfs_period_us", "100000\n");
  root.write(cpu + "inner/cpu.cfs_quota_us", "-1\n");
  root.write(cpu + "inner/cpu.cfs_period_us", "100000\n");
  CHECK(read_group_limits(root.path).memory_mb.value_or(0) == 256);
  CHECK(read_group_limits(root.path).cores.value_or(0) == 2);
}

}  // namespace
}  // namespace outflank
