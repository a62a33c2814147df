// Moves, colours and boards as text.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/rules/board.hpp"

namespace outflank {

std::string move_name(Move move);                     // "f5" or "pass".
std::string square_names(Bitboard squares);           // "c3 c4 d3", in alphabetical order.
std::string color_name(Color color);                  // "Black" or "White".
std::string board_text(const Position& position);     // 64 cells of X, O and -, a blank, the side.
std::string transcript(std::span<const Move> moves);  // "f5d6c3", without passes.

// A square, or a pass spelled "pass", "pa", "ps" or "--", in any case.
std::optional<Move> parse_move(std::string_view text);

}  // namespace outflank
