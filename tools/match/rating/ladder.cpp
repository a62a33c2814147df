#include "tools/match/rating/ladder.hpp"

#include <fmt/format.h>

#include "book/io/text.hpp"
#include "embedded/ladder.hpp"
#include "engine/rules/checksum.hpp"

namespace outflank::match {

Ladder builtin_ladder() {
  Ladder ladder;
  for (std::string_view text = embedded::ladder(); !text.empty();) {
    if (const std::string_view line = take_field(text, '\n'); !starts_comment(line)) {
      const std::vector<std::string_view> words = split_words(line);
      ladder.push_back({std::string(words.at(0)), parse_decimal(words.at(1)).value()});
    }
  }
  return ladder;
}

std::string ladder_fingerprint() {
  std::string rungs;
  for (const Rung& rung : builtin_ladder()) {
    rungs += fmt::format("{} {} ", rung.name, rung.elo);
  }
  return fmt::format("{:016x}", checksum(rungs));
}

}  // namespace outflank::match
