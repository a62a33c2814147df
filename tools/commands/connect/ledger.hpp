// Follows a relayed dialogue, to know whether the server has answered all that it was asked.
// The end of a connection cannot tell: it looks the same when the server is killed.
#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>

#include "protocol/dialects/byte_stream.hpp"

namespace outflank {

class Ledger {
 public:
  // Each takes its stream in pieces of any size.
  void note_sent(std::string_view bytes);
  void note_received(std::string_view bytes);

  bool all_answered() const { return unanswered_.empty(); }  // What follows `quit` needs no answer.
  bool has_quit() const { return has_quit_; }
  bool was_turned_away_with(std::string_view message) const;

  // A line of the server's, with its end, less the filler that a client hears after its input ends.
  std::string without_filler(std::string_view line) const;

 private:
  void take_command(std::string_view line);
  void take_reply(std::string_view line);
  bool ends_an_answer(std::string_view line) const;

  std::optional<Dialect> dialect_;
  std::deque<std::string_view> unanswered_;  // For NBoard, how each answer's last line starts.
  bool has_quit_ = false;

  std::string command_so_far_;
  std::string reply_so_far_;
  std::string first_reply_;
  bool follows_greeting_ = false;
};

}  // namespace outflank
