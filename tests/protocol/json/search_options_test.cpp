#include "protocol/json/search_options.hpp"

#include <doctest/doctest.h>

#include "protocol/json/codec.hpp"
#include "protocol/json/config.hpp"

namespace outflank {

TEST_CASE("options as JSON give an engine, a book and a default query") {
  const SearchOptions options = json::read_search_options(
      R"({"level": 8.0, "threads": 2, "hash": 0.5, "book": false, "eval": "classic"})");
  CHECK(options.engine_config().threads == 2);
  CHECK(options.engine_config().hash_mb == 0.5);
  CHECK_FALSE(options.book_options().enabled);

  const json::Message message =
      json::read_message(R"({"moves": "f5", "depth": 3})", {.query = options.query()});
  CHECK(message.query.request.classic.has_value());
  CHECK(message.query.request.limits.depth == 3);
  CHECK_FALSE(message.query.request.limits.level.has_value());

  CHECK(json::read_search_options(R"({"--book-margin": 2})").query().book_margin == 2);
  CHECK_THROWS_AS(json::read_search_options(R"({"dept": 3})"), Error);
  CHECK_THROWS_AS(json::read_search_options(R"({"threads": "2"})"), Error);
}

TEST_CASE("an option replaces its counterpart, and a refused one changes nothing") {
  Query query;
  set_query_option(query, "depth", "5");
  CHECK_THROWS_AS(set_query_option(query, "level", "61"), Error);
  CHECK(query.request.limits.depth == 5);
  CHECK_FALSE(query.request.limits.level.has_value());

  set_query_option(query, "level", "010");
  CHECK(query.request.limits.level == 10);
  CHECK_FALSE(query.request.limits.depth.has_value());
}

}  // namespace outflank
