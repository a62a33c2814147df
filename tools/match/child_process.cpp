#include "tools/match/child_process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <system_error>
#include <thread>

#include "tools/match/fault.hpp"

namespace outflank::match {
namespace {

// It is told the child's id as well, for a child that moves to a group of its own.
constexpr const char* kKeeperScript =
    "trap '' HUP INT TERM; read child; read end; kill -s KILL -- ${child:+-$child $child} 0";

constexpr int kDiscardStream = -1;

// A group of 0 is a new one. Throws std::system_error.
pid_t spawn(std::vector<std::string> command, const std::string& folder, pid_t group,
            std::array<int, 3> streams) {
  std::vector<char*> arguments(command.size() + 1, nullptr);
  for (std::size_t index = 0; index < command.size(); ++index) {
    arguments[index] = command[index].data();
  }

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) {
    if (streams[stream] == kDiscardStream) {
      posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_WRONLY, 0);
    } else {
      posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    }
  }
  if (!folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  }

  sigset_t ignored_here;
  sigemptyset(&ignored_here);
  sigaddset(&ignored_here, SIGPIPE);
  sigaddset(&ignored_here, SIGXFSZ);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &ignored_here);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  pid_t id = 0;
  const int error =
      posix_spawnp(&id, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "'" + command[0] + "'");
  }
  return id;
}

// A program is looked for in the engine's folder first, and then as a shell here would.
std::string locate_program(const std::string& program, const std::filesystem::path& folder) {
  std::error_code ignored;
  if (folder.empty()) {
    return program;
  }
  if (!std::filesystem::is_directory(folder, ignored)) {
    throw EngineFault(Fault::kCrash, fmt::format("has no folder '{}'", folder.string()));
  }
  if (std::filesystem::is_regular_file(folder / program, ignored)) {
    return std::filesystem::absolute(folder / program);
  }
  return program.find('/') == program.npos ? program : std::filesystem::absolute(program).string();
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> command, const std::string& folder,
                           ChildStreams& streams) {
  command[0] = locate_program(command[0], folder);
  try {
    Pipe lifeline;
    keeper_ = spawn({"/bin/sh", "-c", kKeeperScript}, "", 0,
                    {lifeline.reader.get(), kDiscardStream, kDiscardStream});
    lifeline_ = std::move(lifeline.writer);

    Pipe input;
    Pipe output;
    Pipe errors;
    child_ = spawn(std::move(command), folder, keeper_,
                   {input.reader.get(), output.writer.get(), errors.writer.get()});
    lifeline_.write_all(fmt::format("{}\n", child_));
    streams = {std::move(input.writer), std::move(output.reader), std::move(errors.reader)};
  } catch (const std::system_error& failure) {
    kill_group();
    throw EngineFault(Fault::kCrash, fmt::format("could not be run: {}", failure.what()));
  }
}

ChildProcess::~ChildProcess() {
  kill_group();
}

// Neither process has been reaped before this, so their ids cannot belong to anything else.
void ChildProcess::kill_group() {
  for (const pid_t id : {keeper_, child_}) {
    if (id > 0) {
      kill(-id, SIGKILL);
      kill(id, SIGKILL);
      while (waitpid(id, nullptr, 0) < 0 && errno == EINTR) {
      }
    }
  }
}

std::optional<std::string> ChildProcess::describe_exit() const {
  for (int attempt = 0; attempt < 100; ++attempt) {
    siginfo_t end{};
    if (waitid(P_PID, child_, &end, WEXITED | WNOHANG | WNOWAIT) == 0 && end.si_pid != 0) {
      return end.si_code == CLD_EXITED ? fmt::format("exited with status {}", end.si_status)
                                       : fmt::format("was ended by signal {}", end.si_status);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return std::nullopt;
}

}  // namespace outflank::match
