#include "protocol/dialects/terms.hpp"

#include <algorithm>
#include <cmath>

#include "book/io/text.hpp"
#include "engine/rules/notation.hpp"

namespace outflank {

void limit_to_depth(Limits& limits, int depth) {
  limits.depth = std::min(depth, kMaxDepth);
  limits.level.reset();
  limits.wld_empties = 0;
  // A set-up board may have more empties than the greatest depth.
  limits.exact_empties = depth >= kMaxDepth ? kSquareCount : 0;
}

int whole_discs(const Line& line) {
  return static_cast<int>(std::lround(line.score));
}

Certainty certainty_of(const Line& line, int empties) {
  constexpr int kLeastConfidence = 73;  // The lowest of these dialects, and that of their midgame.
  if (line.kind == ScoreKind::kExact) {
    return {empties, 100};
  }
  return {line.depth, std::min(line.confidence.value_or(kLeastConfidence), 99)};
}

std::string in_alternate_cases(std::span<const Move> moves, bool starts_in_upper_case,
                               std::string_view pass, std::string_view separator) {
  std::string text;
  bool is_upper_case = starts_in_upper_case;
  for (const Move move : moves) {
    const std::string name = move == kPass ? std::string(pass) : move_name(move);
    text.append(text.empty() ? "" : separator).append(is_upper_case ? upper_case(name) : name);
    is_upper_case = !is_upper_case;
  }
  return text;
}

}  // namespace outflank
