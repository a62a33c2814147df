#include "protocol/json/sparring.hpp"

#include <random>

#include "book/analysis/ladder.hpp"
#include "book/analysis/openings.hpp"
#include "book/io/text.hpp"

namespace outflank::json {
namespace {

Json rung_object(const Rung& rung) {
  Json requests = Json::array();
  for (const Query& query : queries_of_rung(rung.name)) {
    Json request{{"book", false}};
    if (query.style.skill) {
      request["skill"] = *query.style.skill;
    }
    if (query.request.limits.level) {
      request["level"] = *query.request.limits.level;
    }
    requests.push_back(std::move(request));
  }
  return {{"name", rung.name}, {"elo", json_number(rung.elo)}, {"requests", std::move(requests)}};
}

std::string draw_balanced_opening(std::uint64_t seed) {
  std::string_view text = balanced_openings();
  take_field(text, '\n');  // A comment.
  const std::vector<std::string_view> openings = split_words(text);
  return std::string(openings[std::mt19937_64(seed)() % openings.size()]);
}

}  // namespace

Json sparring_object(std::optional<std::uint64_t> seed) {
  Json ladder = Json::array();
  for (const Rung& rung : builtin_ladder()) {
    ladder.push_back(rung_object(rung));
  }
  return {{"ladder", std::move(ladder)},
          {"opening", draw_balanced_opening(seed ? *seed : std::random_device{}())}};
}

}  // namespace outflank::json
