// Searches for the client's moves, while its own thread keeps listening to the server.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "protocol/session/pool.hpp"
#include "tools/ggs/config.hpp"

namespace outflank::ggs {

// It has two engines, since both boards of a synchro match may need a move at once. All its calls
// are made on one thread, and `done` runs there too.
class Thinker {
 public:
  using Post = std::function<void(std::function<void()>)>;  // Runs a task later on that thread.
  using Done = std::function<void(const Line&)>;

  Thinker(const GgsConfig& config, Post post);  // Throws Error.

  void think(const std::string& board_id, Board board, const GgsClock& clock, Done done);
  void cancel(const std::string& board_id) { turns_.erase(board_id); }

 private:
  struct Turn {
    SearchPool* engine;
    SearchPool::Ticket ticket;
    std::shared_ptr<Done> done;  // Its only owner, so that a cancelled turn is never answered.
  };

  const Query query_;
  const Post post_;
  const Analyst analyst_;
  std::array<SearchPool, 2> engines_;  // A board keeps to one, whose table knows its game.
  std::map<std::string, Turn> turns_;
};

}  // namespace outflank::ggs
