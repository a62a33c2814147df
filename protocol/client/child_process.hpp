// An engine's process, which cannot outlive this one.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "book/io/descriptor.hpp"

namespace outflank::match {

struct ChildStreams {
  Descriptor input;
  Descriptor output;
  Descriptor errors;
};

// The file that ChildProcess runs: the one in the engine's folder, or else the one that a shell
// here would. Empty if the PATH has none.
std::filesystem::path program_file(const std::string& program, const std::filesystem::path& folder);

// The child gets our environment without our secrets. It runs in a process group of its own, so
// Ctrl-C does not reach it and whatever it starts can be killed with it. A small keeper leads the
// group: it waits on a pipe from this process and kills the group when the pipe closes, which
// happens even after SIGKILL.
class ChildProcess {
 public:
  // Gives our ends of the child's streams. Throws EngineFault if the program cannot be run.
  ChildProcess(std::vector<std::string> command, const std::string& folder, ChildStreams& streams);
  ~ChildProcess();  // Kills the group.
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  bool has_exited() const { return exit_now().has_value(); }
  // "exited with status 3", or nothing if it is still running after a short wait.
  std::optional<std::string> describe_exit() const;

 private:
  std::optional<std::string> exit_now() const;
  void kill_group();

  Descriptor lifeline_;
  pid_t keeper_ = 0;
  pid_t child_ = 0;
};

}  // namespace outflank::match
