// GTP's commands, arguments and replies as text. Whatever reads an argument throws Error.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "book/io/text.hpp"
#include "engine/rules/board.hpp"
#include "engine/rules/error.hpp"

namespace outflank::gtp {

inline constexpr double kMaxClockSeconds = 1e10;  // Some clients say "no limit" with 2^31.

using Arguments = std::vector<std::string>;

struct Command {
  std::string id{};
  std::string name{};
  Arguments arguments{};

  bool empty() const { return id.empty() && name.empty(); }
};

Command parse_command(std::string_view line);

std::string success(std::string_view id, std::string_view text);
std::string failure(std::string_view id, const Error& error);

std::string joined(const Arguments& arguments);
Color read_color(std::string_view text);
Move read_vertex(std::string_view text);
int read_stones(std::string_view text);
Position read_setup(const Arguments& arguments);  // "B d5 W d4 ...", with Black to move.

void check_game_name(std::string_view text);
void check_board_size(std::string_view text);
void check_komi(std::string_view text);

std::string gogui_board(const Position& position);  // Row 8 first.

}  // namespace outflank::gtp
