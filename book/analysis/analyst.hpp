// Answers a query: from the book first, then from the engine.
#pragma once

#include <filesystem>
#include <memory>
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
  double margin = 0;             // How far below its best move the book may play, in discs.
};

// Any number of threads may call it at once, each with an engine of its own.
class Analyst {
 public:
  explicit Analyst(const BookOptions& options = {});  // Throws Error for a broken book.
  ~Analyst();
  Analyst(Analyst&&) noexcept;
  Analyst& operator=(Analyst&&) noexcept;

  // The whole answer if it needs no search, and otherwise nothing. It never blocks for long.
  std::optional<Result> answer_from_book(const Query& query) const;

  // Blocks, and promises what Engine::search does.
  Result answer(Engine& engine, const Query& query, const StopToken& stop = {},
                const ProgressFn& progress = {}) const;

  std::shared_ptr<const Book> book() const;  // As it is now; an empty one if there is none.

  bool can_learn() const;  // Whether the book is a file of the user's.
  // Studies a game and adds it to that file. After a stop or an Error nothing has changed.
  void learn(Engine& engine, const Game& game, const Limits& limits, const StopToken& stop);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace outflank
