// Boost.Process is not used here. Its pipes leak into programs that other threads start, it reaps
// a child whose id we still need for killing its group, and it is slow to compile.
#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <sstream>
#include <system_error>
#include <thread>

#include "book/io/file.hpp"
#include "protocol/client/child_process.hpp"
#include "protocol/net/socket.hpp"

#ifdef __APPLE__
extern char** environ;
#endif

namespace outflank::match {
namespace {

// The keeper leads the engine's process group, and reads from a pipe that only we hold. The pipe
// closes however we end, and the keeper then kills the group. It is also told the engine's id, in
// case the engine moves to a group of its own.
constexpr const char* kKeeperScript =
    "trap '' HUP INT TERM; read child; read end; kill -s KILL -- ${child:+-$child $child} 0";

constexpr int kDiscardStream = -1;

// macOS marks a new pipe as private only after it has made it, too late for another thread's child.
#ifdef __APPLE__
constexpr int kOnlyStreams = POSIX_SPAWN_CLOEXEC_DEFAULT;
#else
constexpr int kOnlyStreams = 0;
#endif

// Ends with a null pointer.
std::vector<char*> environment_without_token() {
  std::vector<char*> kept;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!std::string_view(*entry).starts_with(kTokenEntry)) {
      kept.push_back(*entry);
    }
  }
  kept.push_back(nullptr);
  return kept;
}

// A shell enters the folder, because posix_spawn() can do so only from glibc 2.29 on.
std::vector<std::string> in_folder(std::vector<std::string> command, const std::string& folder) {
  if (access(command[0].c_str(), X_OK) != 0) {
    throw std::system_error(errno, std::generic_category(), "'" + command[0] + "'");
  }
  command.insert(command.begin(), {"/bin/sh", "-c", R"(cd -P "$0" && exec "$@")",
                                   std::filesystem::absolute(folder).string()});
  return command;
}

// A group of 0 is a new one. Throws std::system_error.
pid_t spawn(std::vector<std::string> command, pid_t group, std::array<int, 3> streams) {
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

  sigset_t ignored_here;
  sigemptyset(&ignored_here);
  sigaddset(&ignored_here, SIGPIPE);
  sigaddset(&ignored_here, SIGXFSZ);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &ignored_here);
  posix_spawnattr_setpgroup(&attributes, group);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | kOnlyStreams);

  pid_t id = 0;
  const int error = posix_spawnp(&id, arguments[0], &actions, &attributes, arguments.data(),
                                 environment_without_token().data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "'" + command[0] + "'");
  }
  // Under an emulator, posix_spawnp() can return before the child has entered its group.
  setpgid(id, group);
  return id;
}

class ChildProcess final : public Wire {
 public:
  ChildProcess(tcp::EventLoop& loop, std::function<void(std::string_view)> on_errors)
      : input_(loop), output_(loop), errors_(loop), on_errors_(std::move(on_errors)) {}

  // Neither process has been reaped before this, so their ids cannot belong to anything else.
  ~ChildProcess() override {
    for (const pid_t id : {keeper_, child_}) {
      if (id > 0) {
        kill(-id, SIGKILL);
        kill(id, SIGKILL);
        while (waitpid(id, nullptr, 0) < 0 && errno == EINTR) {
        }
      }
    }
    copy_errors();
  }

  void start(std::vector<std::string> command) {
    keeper_ = spawn({"/bin/sh", "-c", kKeeperScript}, 0,
                    {lifeline_.reader.number(), kDiscardStream, kDiscardStream});
    lifeline_.reader = File();

    Pipe input;
    Pipe output;
    Pipe errors;
    child_ = spawn(std::move(command), keeper_,
                   {input.reader.number(), output.writer.number(), errors.writer.number()});
    lifeline_.writer.write_all(fmt::format("{}\n", child_));
    input_.assign(input.writer.release());
    output_.assign(output.reader.release());
    errors_.assign(errors.reader.release());
    errors_.non_blocking(true);
    watch_errors();
  }

  void write_all(std::string_view bytes, Done done) override {
    boost::asio::async_write(input_, boost::asio::buffer(bytes), std::move(done));
  }

  void read_some(std::span<char> buffer, Done done) override {
    output_.async_read_some(boost::asio::buffer(buffer.data(), buffer.size()), std::move(done));
  }

  void end_input() override { input_.close(); }
  bool has_exited() const override { return exit_status().si_pid != 0; }

  // A program's pipes close a moment before it has exited.
  std::string describe_end() override {
    for (int attempt = 0; attempt < 100 && !has_exited(); ++attempt) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    copy_errors();
    const siginfo_t end = exit_status();
    if (end.si_pid == 0) {
      return "closed its pipe";
    }
    return end.si_code == CLD_EXITED ? fmt::format("exited with status {}", end.si_status)
                                     : fmt::format("was ended by signal {}", end.si_status);
  }

 private:
  using PipeEnd = boost::asio::posix::stream_descriptor;

  siginfo_t exit_status() const {
    siginfo_t end{};
    waitid(P_PID, child_, &end, WEXITED | WNOHANG | WNOWAIT);
    return end;
  }

  void watch_errors() {
    errors_.async_wait(PipeEnd::wait_read, [this](tcp::SocketError failure) {
      if (!failure && copy_errors()) {
        watch_errors();
      }
    });
  }

  // Passes on what is in the pipe now. Returns whether more can come.
  bool copy_errors() {
    std::array<char, 64 << 10> bytes;  // As much as a pipe holds.
    tcp::SocketError failure;
    on_errors_({bytes.data(), errors_.read_some(boost::asio::buffer(bytes), failure)});
    return !failure || failure == boost::asio::error::would_block;
  }

  Pipe lifeline_;
  pid_t keeper_ = 0;
  pid_t child_ = 0;
  PipeEnd input_;
  PipeEnd output_;
  PipeEnd errors_;
  const std::function<void(std::string_view)> on_errors_;
};

}  // namespace

const bool kBackslashEscapes = true;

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

std::unique_ptr<Wire> start_child(tcp::EventLoop& loop, std::vector<std::string> command,
                                  const std::string& folder,
                                  std::function<void(std::string_view)> on_errors) {
  auto process = std::make_unique<ChildProcess>(loop, std::move(on_errors));
  process->start(folder.empty() ? std::move(command) : in_folder(std::move(command), folder));
  return process;
}

}  // namespace outflank::match
