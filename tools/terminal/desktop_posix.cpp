#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <thread>

#include "tools/terminal/desktop.hpp"

extern "C" char** environ;  // NOLINT: macOS declares it nowhere.

namespace outflank {
namespace {

#ifdef __APPLE__
constexpr bool kIsMacos = true;
#else
constexpr bool kIsMacos = false;
#endif

std::filesystem::path folder_in(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value == '/' ? value : "";
}

}  // namespace

// The browser gets a process group of its own, so that Ctrl-C here does not close it.
bool open_in_browser(const std::string& url) {
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  posix_spawn_file_actions_t streams;
  ::posix_spawn_file_actions_init(&streams);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    ::posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  }
  std::string opener = kIsMacos ? "open" : "xdg-open";
  std::string address = url;
  const std::array<char*, 3> arguments{opener.data(), address.data(), nullptr};
  pid_t child = 0;
  const int failure =
      ::posix_spawnp(&child, opener.c_str(), &streams, &attributes, arguments.data(), environ);
  ::posix_spawn_file_actions_destroy(&streams);
  ::posix_spawnattr_destroy(&attributes);
  if (failure == 0) {
    std::thread([child] { ::waitpid(child, nullptr, 0); }).detach();
  }
  return failure == 0;
}

std::filesystem::path user_data_folder() {
  if (std::filesystem::path chosen = folder_in("XDG_DATA_HOME"); !chosen.empty()) {
    return chosen;
  }
  const std::filesystem::path home = folder_in("HOME");
  return home.empty() ? home : home / (kIsMacos ? "Library/Application Support" : ".local/share");
}

}  // namespace outflank
