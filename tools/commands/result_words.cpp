#include "tools/commands/result_words.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "book/analysis/result_text.hpp"
#include "engine/rules/notation.hpp"

namespace outflank {

std::string score_text(const Line& line) {
  switch (line.kind) {
    case ScoreKind::kExact:
      return fmt::format("{:+.0f}", rounded_score(line));
    case ScoreKind::kWld:
      return line.score > 0 ? "win" : line.score < 0 ? "loss" : "draw";
    default:
      return fmt::format("{:+.2f}", rounded_score(line));
  }
}

std::string certainty_text(const Line& line) {
  if (line.kind != ScoreKind::kEstimate) {
    return std::string(kind_name(line.kind));
  }
  return line.confidence ? fmt::format("estimate, {}%", *line.confidence)
                         : fmt::format("estimate, depth {}", line.depth);
}

std::string rate_text(std::uint64_t nodes, double seconds) {
  return fmt::format("{:.1f} M nodes/s",
                     static_cast<double>(nodes) / std::max(seconds, 1e-6) / 1e6);
}

std::string progress_text(const Result& result) {
  const Line& best = result.best();
  std::string text = fmt::format("{} {} ({}), ", move_name(best.move().value_or(kPass)),
                                 score_text(best), certainty_text(best));
  if (result.lower_bound > -kMaxDiscs || result.upper_bound < kMaxDiscs) {
    text += fmt::format("proved {:+} to {:+}, ", result.lower_bound, result.upper_bound);
  }
  return text + rate_text(result.nodes, result.seconds);
}

}  // namespace outflank
