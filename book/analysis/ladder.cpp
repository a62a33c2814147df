#include "book/analysis/ladder.hpp"

#include <fmt/format.h>

#include "book/analysis/skill.hpp"
#include "book/io/text.hpp"
#include "embedded/ladder.hpp"
#include "engine/rules/error.hpp"

namespace outflank {
namespace {

Query query_of_rung(std::string_view name) {
  Query query{.request = {.keep_table = true}};
  std::string_view number = name;
  const std::string_view kind = take_field(number, '-');
  if (kind == "skill") {
    query.style.skill = static_cast<int>(require_integer(number, "a rung's skill", 0, kMaxSkill));
  } else if (kind == "level") {
    query.request.limits.level =
        static_cast<int>(require_integer(number, "a rung's level", 1, kMaxDepth));
  } else {
    throw Error(ErrorCode::kBadEngine,
                excerpt(name) + " is no rung: expected a name such as skill-3 or level-4");
  }
  return query;
}

}  // namespace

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

std::vector<Query> queries_of_rung(std::string_view name) {
  std::vector<Query> queries;
  while (!name.empty()) {
    queries.push_back(query_of_rung(take_field(name, '+')));
  }
  return queries;
}

}  // namespace outflank
