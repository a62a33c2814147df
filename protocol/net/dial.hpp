// The client's end of a TCP connection, for programs that wait with poll() and have no event loop.
#pragma once

#include <functional>

#include "book/io/descriptor.hpp"
#include "protocol/net/address.hpp"

namespace outflank {

// A non-blocking socket. `wait_until_writable` returns false to give up on one of the host's
// addresses. Throws Error kUnreachable, whose message is the bare cause.
Descriptor dial(const Address& address,
                const std::function<bool(const Descriptor&)>& wait_until_writable);

}  // namespace outflank
