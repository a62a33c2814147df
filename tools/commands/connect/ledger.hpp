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
  void note_input(std::string_view bytes);  // No bytes mean the end of the input.
  // Returns the server's whole lines, so that a server that dies leaves no part of a reply. The
  // filler that a client gets after its input has ended is taken out.
  std::string pass_on(std::string_view bytes);

  // Call it once the server has closed the connection. Throws Error if that was too early.
  void check_ending(const std::string& server) const;

 private:
  std::string without_filler(std::string_view line) const;
  void take_command(std::string_view line);
  void take_edax_command(std::string_view name, bool is_first);
  void take_cassio_command(std::string_view name, bool only_names_dialect);
  void take_xboard_command(std::string_view line);
  void quit_at_once();  // What was asked before needs no answer either.
  void take_reply(std::string_view line);
  bool ends_an_answer(std::string_view line) const;

  std::optional<Dialect> dialect_;
  std::deque<std::string_view> unanswered_;  // How each answer's last line starts, if it is fixed.
  bool has_quit_ = false;                    // What follows `quit` needs no answer.
  bool input_ended_ = false;

  std::string command_so_far_;
  std::string reply_so_far_;
  std::size_t reply_lines_ = 0;  // Not counting empty ones.
  std::string refusal_code_;     // Set while the only reply has been an error.
  bool follows_greeting_ = false;
};

}  // namespace outflank
