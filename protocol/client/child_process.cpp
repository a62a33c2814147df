#include "protocol/client/child_process.hpp"

#include <fmt/format.h>

#include "protocol/client/fault.hpp"

namespace outflank::match {

std::unique_ptr<Wire> start_program(boost::asio::io_context& loop, std::vector<std::string> command,
                                    const std::string& folder,
                                    std::function<void(std::string_view)> on_errors) {
  if (std::error_code ignored; !folder.empty() && !std::filesystem::is_directory(folder, ignored)) {
    throw EngineFault(Fault::kCrash, fmt::format("has no folder '{}'", folder));
  }
  if (const std::filesystem::path file = program_file(command[0], folder); !file.empty()) {
    command[0] = file.string();
  }
  try {
    return start_child(loop, std::move(command), folder, std::move(on_errors));
  } catch (const std::system_error& failure) {
    throw EngineFault(Fault::kCrash, fmt::format("could not be run: {}", failure.what()));
  }
}

}  // namespace outflank::match
