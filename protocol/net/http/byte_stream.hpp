// HTTP/1.1 on a stream of bytes: keep-alive, pipelining, chunks, "Expect: 100-continue" and
// server-sent events.
#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "protocol/dialects/byte_stream.hpp"

namespace outflank::http {

// Whether a connection that begins so speaks HTTP. Nothing if it is too early to tell.
std::optional<bool> begins_like_http(std::string_view bytes);

// With a `refusal`, the first request gets it for an answer and the stream is over.
std::unique_ptr<ByteStream> make_stream(Client client, std::optional<Error> refusal = {});

}  // namespace outflank::http
