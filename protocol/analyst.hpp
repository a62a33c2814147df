// The one source of answers for every protocol and command: the book first, then the engine.
#pragma once

#include <filesystem>
#include <memory>
#include <stop_token>

#include "engine/engine.hpp"
#include "engine/game.hpp"
#include "protocol/query.hpp"

namespace outflank {

struct BookOptions {
  bool enabled = true;
  std::filesystem::path file{};  // Empty for the built-in book.
  double margin = 0;             // How far below its best move the book may play, in discs.
  bool may_be_missing = false;   // A file that is not there yet is an empty book to learn into.
};

// Any number of threads may call it at once, each with an engine of its own.
class Analyst {
 public:
  explicit Analyst(const BookOptions& options = {});  // Throws InputError for a broken book.
  ~Analyst();
  Analyst(Analyst&&) noexcept;
  Analyst& operator=(Analyst&&) noexcept;

  // Blocks, and promises what Engine::search does.
  Result answer(Engine& engine, const Query& query, const std::stop_token& stop = {},
                const ProgressFn& progress = {}) const;

  bool can_learn() const;  // Whether the book is a file of the user's.
  // Adds a game to that file. Throws InputError, and then the book and the file are as before.
  void learn(const Game& game, double score_for_black);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace outflank
