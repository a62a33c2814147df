// The client's side of GTP.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/rules/board.hpp"
#include "protocol/client/link.hpp"

namespace outflank::match {

struct GtpReply {
  bool success = false;
  std::string text{};
};

// Sends one command and reads its reply, skipping whatever stands before the = or the ?.
GtpReply ask_gtp(Link& link, std::string_view command, std::optional<double> seconds = {});

std::string gtp_color(Color color);            // "black".
std::string gtp_play(Color color, Move move);  // "play black f5".

}  // namespace outflank::match
