// One running copy of each engine: what it takes to play one game at a time.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "protocol/client/player.hpp"
#include "tools/match/config.hpp"

namespace outflank::match {

// Returns when the engine is ready. Its stderr goes to `log`, if any. Throws Error if it cannot
// start, and Cancelled.
std::unique_ptr<Player> start_player(const MatchConfig& config, std::size_t engine,
                                     const StopToken& stop, EngineLog* log);

// Throws Error if the player cannot be told a time limit that would decide its games.
void require_fair_time(const MatchConfig& config, std::size_t engine, const Player& player);

// Takes a forfeit before it is counted. Throws Error if the loser could not know the limit that it
// overran, and Cancelled if it only went down with the referee.
void require_real_fault(const EngineSpec& spec, const Player& loser, Fault fault,
                        const StopToken& stop);

// One thread at a time may call it.
class Roster {
 public:
  Roster(const MatchConfig& config, std::deque<EngineLog>& logs, StopToken stop);

  // Starts the engine if it is not running, and throws as start_player() does.
  Player& player(std::size_t engine);
  bool is_running(std::size_t engine) const { return players_[engine] != nullptr; }
  void kill(std::size_t engine) { players_[engine].reset(); }
  void dismiss_all();

 private:
  const MatchConfig& config_;
  std::deque<EngineLog>& logs_;
  const StopToken stop_;
  std::vector<std::unique_ptr<Player>> players_;
};

}  // namespace outflank::match
