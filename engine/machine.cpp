#include "engine/machine.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "engine/rules/error.hpp"
#include "engine/system.hpp"

namespace outflank {
namespace {

constexpr double kBytesPerMegabyte = 1 << 20;

bool list_has(const std::string& comma_list, const std::string& word) {
  return ("," + comma_list + ",").find("," + word + ",") != std::string::npos;
}

// Each line is "ID:CONTROLLERS:PATH". The one line of cgroup v2 has no controllers.
std::filesystem::path own_group(const std::filesystem::path& root, const std::string& controller) {
  std::ifstream groups(root / "proc/self/cgroup");
  std::string id;
  std::string controllers;
  std::string path;
  while (getline(groups, id, ':') && getline(groups, controllers, ':') && getline(groups, path)) {
    if (list_has(controllers, controller)) {
      return path;
    }
  }
  return {};
}

// The folders of the process's group and of those above it, as far up as they are mounted.
// `controller` is one of cgroup v1, or empty for v2.
std::vector<std::filesystem::path> group_folders(const std::filesystem::path& root,
                                                 const std::string& controller) {
  const std::filesystem::path group = own_group(root, controller);
  std::vector<std::filesystem::path> folders;
  std::ifstream mounts(root / "proc/self/mountinfo");
  // Each line is "ID PARENT DEVICE TOP_GROUP MOUNT_POINT ... - TYPE SOURCE OPTIONS".
  for (std::string line; getline(mounts, line);) {
    std::istringstream fields(line);
    std::string skipped;
    std::string top_group;
    std::string mount_point;
    std::string type;
    std::string options;
    fields >> skipped >> skipped >> skipped >> top_group >> mount_point;
    while (fields >> skipped && skipped != "-") {
    }
    fields >> type >> skipped >> options;
    if (controller.empty() ? type != "cgroup2"
                           : type != "cgroup" || !list_has(options, controller)) {
      continue;
    }
    const std::filesystem::path below_top = group.lexically_relative(top_group);
    if (below_top.empty() || *below_top.begin() == "..") {
      continue;
    }
    folders.push_back(root / std::filesystem::path(mount_point).relative_path());
    for (const std::filesystem::path& name : below_top) {
      folders.push_back(folders.back() / name);
    }
  }
  return folders;
}

// Gives 0 for a missing file and for "max". Like -1, that means that there is no limit.
double number_in(const std::filesystem::path& file, int place = 0) {
  std::ifstream text(file);
  double number = 0;
  for (int index = 0; index <= place; ++index) {
    text >> number;
  }
  return text ? number : 0;
}

void tighten(std::optional<double>& limit, double amount, double unit) {
  if (amount > 0 && unit > 0) {
    limit = std::min(amount / unit, limit.value_or(INFINITY));
  }
}

std::string megabytes_text(double megabytes) {
  return std::to_string(std::llround(megabytes)) + " MB";
}

}  // namespace

GroupLimits read_group_limits(const std::filesystem::path& root) {
  GroupLimits limits;
  for (const std::filesystem::path& group : group_folders(root, "")) {
    tighten(limits.memory_mb, number_in(group / "memory.max"), kBytesPerMegabyte);
    tighten(limits.cores, number_in(group / "cpu.max"), number_in(group / "cpu.max", 1));
  }
  for (const std::filesystem::path& group : group_folders(root, "memory")) {
    tighten(limits.memory_mb, number_in(group / "memory.limit_in_bytes"), kBytesPerMegabyte);
  }
  for (const std::filesystem::path& group : group_folders(root, "cpu")) {
    tighten(limits.cores, number_in(group / "cpu.cfs_quota_us"),
            number_in(group / "cpu.cfs_period_us"));
  }
  return limits;
}

int usable_cores() {
  static const std::optional<double> kQuota = read_group_limits().cores;
  const double cores = allowed_cores();
  return std::max(1, static_cast<int>(std::ceil(std::min(cores, kQuota.value_or(cores)))));
}

void check_tables_fit(int count, double megabytes) {
  static const std::optional<double> kAllowed = read_group_limits().memory_mb;
  const double installed = installed_bytes() / kBytesPerMegabyte;
  const double limit = std::min(installed, kAllowed.value_or(installed));
  if (count * megabytes <= limit) {
    return;
  }
  std::string message = "cannot have " + megabytes_text(count * megabytes) + " of memory";
  if (count > 1) {
    message += " for " + std::to_string(count) + " tables of " + megabytes_text(megabytes);
  }
  message += limit < installed ? ": this process is allowed " : ": this machine has ";
  throw Error(ErrorCode::kOutOfMemory, message + megabytes_text(limit));
}

}  // namespace outflank
