// The bytes to and from one engine: the pipes of a program, or the socket of a server.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace boost::asio {
class io_context;
}

namespace outflank::match {

// It works only while its event loop runs. Destroying it kills the program or drops the connection.
class Wire {
 public:
  using Done = std::function<void(std::error_code, std::size_t bytes)>;

  virtual ~Wire() = default;

  virtual void write_all(std::string_view bytes, Done done) = 0;
  virtual void read_some(std::span<char> buffer, Done done) = 0;
  virtual void end_input() = 0;

  virtual bool has_exited() const = 0;
  // Says why a read or a write has failed, such as "exited with status 3".
  virtual std::string describe_end() = 0;
};

// The file that start_program() runs: the one in the engine's folder, or else the one that a shell
// here would. Empty if the PATH has none.
std::filesystem::path program_file(const std::string& program, const std::filesystem::path& folder);

// The program gets our environment without the token. Ctrl-C does not reach it. Neither it nor
// anything that it starts outlives this process, even if we are killed. `on_errors` gets what it
// writes to stderr. Throws EngineFault if the program cannot be run.
std::unique_ptr<Wire> start_program(boost::asio::io_context& loop, std::vector<std::string> command,
                                    const std::string& folder,
                                    std::function<void(std::string_view)> on_errors);

}  // namespace outflank::match
