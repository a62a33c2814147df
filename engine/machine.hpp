// How much of the machine this process may use.
#pragma once

#include <filesystem>
#include <optional>

namespace outflank {

// What a container or a systemd unit allows: the tightest limits of the process's control group
// and of the groups above it, in cgroup v1 or v2.
struct GroupLimits {
  std::optional<double> memory_mb{};
  std::optional<double> cores{};
};

// `root` stands for "/", under which /proc and the groups are mounted.
GroupLimits read_group_limits(const std::filesystem::path& root = "/");

int usable_cores();  // At least 1.

// The system grants more memory than it has and kills the process later, so ask this first.
// Throws Error kOutOfMemory unless `count` tables of `megabytes` each fit.
void check_tables_fit(int count, double megabytes);

}  // namespace outflank
