// One running copy of each engine: what it takes to play one game at a time.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "protocol/client/player.hpp"
#include "tools/match/config.hpp"

namespace outflank::match {

// Says how else to limit an engine. `problem` reads on from its name.
Error unfair_limit(const EngineSpec& spec, std::string_view problem);

// One thread at a time may call it.
class Roster {
 public:
  Roster(const MatchConfig& config, std::deque<EngineLog>& logs, StopToken stop);

  // Starts the engine if it is not running. Throws Error if it cannot start, and Cancelled.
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
