#include "protocol/client/child_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <sstream>
#include <system_error>
#include <thread>

#include "protocol/client/fault.hpp"

namespace outflank::match {
namespace {

// It is told the child's id as well, for a child that moves to a group of its own.
constexpr const char* kKeeperScript =
    "trap '' HUP INT TERM; read child; read end; kill -s KILL -- ${child:+-$child $child} 0";

constexpr int kDiscardStream = -1;

constexpr std::array<std::string_view, 1> kSecretVariables{"OUTFLANK_TOKEN"};

// Ends with a null pointer.
std::vector<char*> environment_without_secrets() {
  std::vector<char*> kept;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (std::ranges::count(kSecretVariables, text.substr(0, text.find('='))) == 0) {
      kept.push_back(*entry);
    }
  }
  kept.push_back(nullptr);
  return kept;
}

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
  const int error = posix_spawnp(&id, arguments[0], &actions, &attributes, arguments.data(),
                                 environment_without_secrets().data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "'" + command[0] + "'");
  }
  return id;
}

}  // namespace

std::filesystem::path program_file(const std::string& program,
                                   const std::filesystem::path& folder) {
  std::error_code ignored;
  if (!folder.empty() && std::filesystem::is_regular_file(folder / program, ignored)) {
    return std::filesystem::absolute(folder / program);
  }
  if (program.find('/') != program.npos) {
    return folder.empty() ? std::filesystem::path(program) : std::filesystem::absolute(program);
  }
  const char* search_path = std::getenv("PATH");
  std::istringstream places(search_path != nullptr ? search_path : "/bin:/usr/bin");
  for (std::string place; std::getline(places, place, ':');) {
    const std::filesystem::path file = std::filesystem::path(place) / program;
    if (std::filesystem::is_regular_file(file, ignored) && access(file.c_str(), X_OK) == 0) {
      return std::filesystem::absolute(file);
    }
  }
  return {};
}

ChildProcess::ChildProcess(std::vector<std::string> command, const std::string& folder,
                           ChildStreams& streams) {
  if (std::error_code ignored; !folder.empty() && !std::filesystem::is_directory(folder, ignored)) {
    throw EngineFault(Fault::kCrash, fmt::format("has no folder '{}'", folder));
  }
  if (const std::filesystem::path file = program_file(command[0], folder); !file.empty()) {
    command[0] = file.string();
  }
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

std::optional<std::string> ChildProcess::exit_now() const {
  siginfo_t end{};
  if (waitid(P_PID, child_, &end, WEXITED | WNOHANG | WNOWAIT) != 0 || end.si_pid == 0) {
    return std::nullopt;
  }
  return end.si_code == CLD_EXITED ? fmt::format("exited with status {}", end.si_status)
                                   : fmt::format("was ended by signal {}", end.si_status);
}

std::optional<std::string> ChildProcess::describe_exit() const {
  for (int attempt = 0; attempt < 100 && !has_exited(); ++attempt) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return exit_now();
}

}  // namespace outflank::match
