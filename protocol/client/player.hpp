// A running engine as the referee sees it, whatever its protocol.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "book/games/formats/ggf.hpp"
#include "protocol/client/link.hpp"

namespace outflank::match {

// The share of its time that an engine may lose, or wrongly count on, because its protocol has only
// whole seconds. Any more would decide a match.
inline constexpr double kMaxRoundedShare = 0.2;

struct MoveTime {
  double clock = 0;     // Seconds left, if the player has a clock.
  double patience = 0;  // Seconds to wait for the move.
};

// Its calls throw as Link's do. After a fault, drop the player and start another.
class Player {
 public:
  virtual ~Player() = default;

  virtual void new_game(const Game& opening) = 0;

  // Catches up with the game; only choose() runs on the player's time.
  virtual void follow(const GameRecord& record, MoveTime time) = 0;

  // For a side that has a legal move. The reply is not checked against the rules.
  virtual NotedMove choose(const Game& game, MoveTime time) = 0;

  virtual bool can_set_up_boards() const = 0;

  // The limits that the engine could not be told, each as the rest of a sentence about it.
  const std::vector<std::string>& caveats() const { return caveats_; }

  // False if it has a movetime or a clock that it could not be told at all.
  bool knows_its_time() const { return knows_its_time_; }

  // Lets the engine save its files before it is killed.
  virtual void dismiss() {}

 protected:
  std::vector<std::string> caveats_;
  bool knows_its_time_ = true;
};

// A player that is another program or a server.
class LinkedPlayer : public Player {
 public:
  void dismiss() override { link_->hang_up("quit\n", 1); }

 protected:
  LinkedPlayer(std::unique_ptr<Link> link, const MoveLimits& limits)
      : link_(std::move(link)), limits_(limits) {}

  const std::unique_ptr<Link> link_;
  const MoveLimits limits_;
};

// Each greets the engine, tells it its limits and waits until it is ready. Throws UntoldLimit.
std::unique_ptr<Player> start_nboard_player(std::unique_ptr<Link> link, const MoveLimits& limits);
std::unique_ptr<Player> start_gtp_player(std::unique_ptr<Link> link, const MoveLimits& limits);
std::unique_ptr<Player> start_edax_player(std::unique_ptr<Link> link, const MoveLimits& limits);

}  // namespace outflank::match
