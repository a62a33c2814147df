// OBF: one position a line, with the known scores of its moves.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "book/game_record.hpp"

namespace outflank {

struct Problem {
  Position position{};
  std::vector<ScoredMove> answers{};  // Best first; there may be none, or only some.
};

// What follows the board, best first. Throws InputError.
std::vector<ScoredMove> parse_obf_answers(std::string_view text);

// Nothing for a blank line or a comment. Throws InputError.
std::optional<Problem> parse_obf_line(std::string_view line);

// The last position of the game, on one line without its end.
std::string write_obf(const GameRecord& record);

}  // namespace outflank
