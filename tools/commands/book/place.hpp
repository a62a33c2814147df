// A book and a position in it, as `show` and `export` take them: both optional, in either order.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "book/opening/book.hpp"
#include "engine/rules/game.hpp"
#include "tools/cli/command.hpp"

namespace outflank::book_command {

struct Place {
  std::filesystem::path book;
  std::vector<std::string> words;

  void add_to(cli::Command& command);
  std::pair<std::shared_ptr<const Book>, Game> open() const;
};

}  // namespace outflank::book_command
