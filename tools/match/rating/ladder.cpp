#include "tools/match/rating/ladder.hpp"

#include <fmt/format.h>

#include "book/io/text.hpp"
#include "embedded/ladder.hpp"
#include "engine/rules/error.hpp"

namespace outflank::match {

std::string ladder_text(const Ladder& ladder) {
  std::string text;
  for (const Rung& rung : ladder) {
    text += fmt::format("{}{} {}", text.empty() ? "" : " ", rung.name, rung.elo);
  }
  return text;
}

Ladder parse_ladder(std::string_view text) {
  const std::vector<std::string_view> words = split_words(text);
  if (words.empty() || words.size() % 2 != 0) {
    throw Error(ErrorCode::kBadMatch, "the ladder must list rungs, each with its Elo");
  }
  Ladder ladder;
  for (std::size_t at = 0; at < words.size(); at += 2) {
    const double lowest = ladder.empty() ? 0 : ladder.back().elo;
    ladder.push_back(
        {printable(words[at]), require_number(words[at + 1], "a rung's Elo", lowest, 10'000)});
  }
  return ladder;
}

Ladder builtin_ladder() {
  std::string_view text = embedded::ladder();
  take_field(text, '\n');  // A comment.
  return parse_ladder(text);
}

}  // namespace outflank::match
