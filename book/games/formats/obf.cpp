#include "book/games/formats/obf.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>

#include "book/io/text.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"

namespace outflank {
namespace obf {
namespace {

constexpr double kPaddingScore = -127;

// "A2:+38".
void add_answer(std::vector<ScoredMove>& answers, std::string_view entry) {
  const std::size_t colon = entry.find(':');
  const std::optional<Move> move = parse_move(trim(entry.substr(0, colon)));
  const std::optional<double> score = parse_decimal(entry.substr(colon + 1));
  if (score == kPaddingScore || (move && colon == entry.npos)) {
    return;
  }
  if (!move || !score || std::abs(*score) > kMaxDiscs || *score != std::round(*score)) {
    throw Error(ErrorCode::kBadBoard,
                excerpt(entry) + " is not a move and its score, as in A2:+38");
  }
  answers.push_back({*move, static_cast<int>(*score)});
}

}  // namespace
}  // namespace obf

std::vector<ScoredMove> parse_obf_answers(std::string_view text) {
  std::vector<ScoredMove> answers;
  while (!(text = trim(text)).empty() && !starts_comment(text)) {
    if (const std::string_view entry = take_field(text, ';'); !entry.empty() && entry != "\"") {
      obf::add_answer(answers, entry);
    }
  }
  std::ranges::stable_sort(answers, std::greater{}, &ScoredMove::score);
  return answers;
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
