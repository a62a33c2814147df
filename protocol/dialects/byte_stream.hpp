// All that a transport knows of a client: bytes go in, and bytes come out through Client::send.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

#include "protocol/dialects/dialect.hpp"
#include "protocol/session/session.hpp"

namespace outflank {

// Its state changes only within a call to it, or just after it has sent something.
class ByteStream {
 public:
  ByteStream() = default;
  ByteStream(const ByteStream&) = delete;
  ByteStream& operator=(const ByteStream&) = delete;
  virtual ~ByteStream() = default;

  // Takes at most one line or request from the front, and returns the number of bytes taken. With
  // 0 it is waiting, for its search or for more bytes; offer the same ones again later.
  virtual std::size_t consume(std::string_view bytes) = 0;

  virtual void output_has_room() {}  // Little of what it has sent is still waiting to go.

  virtual bool busy() const = 0;  // It owes an answer.
  virtual bool over() const = 0;  // Close, once the output has gone.
  virtual bool authorised() const = 0;
  virtual Filler filler() const = 0;  // Only while it is busy.
};

// The messages with which a server turns a client away.
inline constexpr std::string_view kWrongToken = "the token is wrong";
inline constexpr std::string_view kTokenMissing =
    "unauthorized: the first line must be 'auth TOKEN'";

std::string_view bare_line(std::string_view line);  // Without a byte order mark or outer blanks.
std::optional<std::string_view> token_in(std::string_view line);  // If it is "auth TOKEN".

// Whichever dialect the first line speaks. With a `refusal`, that line gets it
// for an answer and the stream ends.
std::unique_ptr<ByteStream> make_line_stream(Client client, std::optional<Error> refusal = {});

}  // namespace outflank
