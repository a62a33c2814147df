// The parts of starting a program that differ between systems.
#pragma once

#include "protocol/client/wire.hpp"

namespace outflank::match {

// Whether a backslash in a command protects the next character. On Windows it separates folders.
extern const bool kBackslashEscapes;

inline constexpr std::string_view kTokenEntry = "OUTFLANK_TOKEN=";  // No child gets this variable.

// As start_program(), for a program that has been looked for. Throws std::system_error.
std::unique_ptr<Wire> start_child(boost::asio::io_context& loop, std::vector<std::string> command,
                                  const std::string& folder,
                                  std::function<void(std::string_view)> on_errors);

}  // namespace outflank::match
