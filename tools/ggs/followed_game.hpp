// The record of one board, kept up to date from the server's news.
#pragma once

#include <optional>
#include <string>

#include "tools/ggs/events.hpp"

namespace outflank::ggs {

class FollowedGame {
 public:
  void follow(const BoardNews& news);
  void note_time_loss() { lost_on_time_ = true; }

  bool has_moves() const { return !record_.game.moves().empty(); }

  // `end` is what the server said of this board, if it has said anything.
  GameRecord finished_record(const std::optional<GameEnd>& end) const;

 private:
  GameRecord record_;
  bool lost_on_time_ = false;
};

}  // namespace outflank::ggs
