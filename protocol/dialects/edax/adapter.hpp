// Gives every dialect Edax's levels and the user's book.dat, when the program stands in for Edax.
#pragma once

#include <filesystem>
#include <optional>
#include <random>

#include "protocol/dialects/edax/book.hpp"
#include "protocol/dialects/edax/options.hpp"
#include "protocol/session/query_adapter.hpp"

namespace outflank::edax {

class Adapter final : public QueryAdapter {
 public:
  explicit Adapter(Options initial) : options(std::move(initial)) {}

  std::optional<Result> adapt(Query& query, Service::Listener& listener) override;

  // Opens the options' book, if it is in use and was not tried before. If it is missing there is no
  // book, and if it is broken there is also a warning.
  void open_book();
  void load_book(const std::filesystem::path& file);  // In place of that one. Throws Error.

  Options options;  // The console changes them.

 private:
  std::vector<Line> wanted_book_lines(const Query& query);

  std::optional<BookDat> book_;
  bool has_tried_book_ = false;
  std::mt19937 random_{std::random_device{}()};
};

}  // namespace outflank::edax
