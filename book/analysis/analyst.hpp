// Answers a query: takes the book's lines, searches for what they lack, and chooses among them.
#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>

#include "book/analysis/query.hpp"
#include "engine/engine.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/stop.hpp"

namespace outflank {

class Book;

struct BookOptions {
  bool enabled = true;
  std::filesystem::path file{};  // Empty for the built-in book.
};

// Any number of threads may call it at once, each with an engine of its own.
class Analyst {
 public:
  explicit Analyst(const BookOptions& options = {});  // Throws Error for a broken book.

  // The answer if the book has all of it, and otherwise nothing. It returns at once.
  std::optional<Result> answer_from_book(const Query& query) const;

  // Blocks, and promises what Engine::search does.
  Result answer(Engine& engine, const Query& query, const StopToken& stop = {},
                const ProgressFn& progress = {}) const;

  std::shared_ptr<const Book> book() const;  // As it is now; an empty one if there is none.

  bool can_learn() const;  // Whether the book is a file of the user's.
  // Studies a game and adds it to that file. After a stop or an Error nothing has changed.
  void learn(Engine& engine, const Game& game, const Limits& limits, const StopToken& stop);

 private:
  const BookOptions options_;
  mutable std::mutex mutex_;  // For book_, which learning replaces.
  std::shared_ptr<const Book> book_;
};

}  // namespace outflank
