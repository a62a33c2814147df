#include "book/formats/obf.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>

#include "book/board_text.hpp"
#include "book/io/text.hpp"
#include "engine/error.hpp"
#include "engine/notation.hpp"

namespace outflank {
namespace obf {
namespace {

constexpr double kPaddingScore = -127;

bool is_comment(std::string_view text) {
  return text.starts_with('%') || text.starts_with('#') || text.starts_with("//");
}

// "A2:+38".
void add_answer(Problem& problem, std::string_view entry) {
  const std::size_t colon = entry.find(':');
  const std::optional<Move> move = parse_move(trim(entry.substr(0, colon)));
  const std::optional<double> score = parse_decimal(entry.substr(colon + 1));
  if (score == kPaddingScore || (move && colon == entry.npos)) {
    return;
  }
  if (!move || !score || std::abs(*score) > kMaxDiscs || *score != std::round(*score)) {
    throw InputError("bad_board", excerpt(entry) + " is not a move and its score, as in A2:+38");
  }
  problem.answers.push_back({*move, static_cast<int>(*score)});
}

}  // namespace
}  // namespace obf

std::optional<Problem> parse_obf_line(std::string_view line) {
  line = trim(line);
  if (line.empty() || obf::is_comment(line)) {
    return std::nullopt;
  }
  const BoardAndRest board = parse_leading_board(line);
  Problem problem{.position = board.position};
  for (std::string_view rest = board.rest;
       !(rest = trim(rest)).empty() && !obf::is_comment(rest);) {
    const std::string_view entry = rest.substr(0, rest.find(';'));
    if (!entry.empty() && entry != "\"") {
      obf::add_answer(problem, entry);
    }
    rest.remove_prefix(std::min(entry.size() + 1, rest.size()));
  }
  std::ranges::stable_sort(problem.answers, std::greater{}, &ScoredMove::score);
  return problem;
}

std::string write_obf(const GameRecord& record) {
  std::string line = board_text(record.game.position()) + ';';
  for (const auto& [move, score] : record.answers) {
    line += ' ' + (move == kPass ? "PS" : upper_case(move_name(move))) + (score < 0 ? ":" : ":+") +
            std::to_string(score) + ';';
  }
  return line;
}

}  // namespace outflank
