// Conversations on the standard input and output. Each ends as soon as nobody reads the output.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "protocol/net/address.hpp"
#include "protocol/session/service.hpp"

namespace outflank {

// Answers the input. Returns after `quit`, or when the input has ended and all of it is answered.
void converse_on_stdio(ServiceConfig config);

struct RelayHooks {
  std::function<void(std::string_view)> note_input;         // Gets no bytes at the input's end.
  std::function<std::string(std::string_view)> output_for;  // What to show of the server's bytes.
};

// Sends a server the greeting and then the input, and shows what it replies. Returns true when the
// server closes the connection, and false when the output's reader leaves. Throws Error.
bool relay_stdio(const Address& server, std::string greeting, const RelayHooks& hooks);

}  // namespace outflank
