// Cuts the bytes from a GGS server into lines, and after the login into messages.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace outflank::ggs {

// Its first line names the sender. The server puts a "|" before each further line that a user
// wrote, so no user can end a message early and begin one in another's name.
using Message = std::vector<std::string>;

bool ends_message(std::string_view line);

// Its memory is bounded: it drops the end of a long line, and the middle of a long message.
class Inbox {
 public:
  void add(std::string_view bytes);

  std::optional<std::string> next_line();  // Without its end.
  std::optional<Message> next_message();   // Without empty lines and the leading "|".

 private:
  std::deque<std::string> lines_;
  std::string partial_line_;
  Message partial_message_;
};

}  // namespace outflank::ggs
