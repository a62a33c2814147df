// Which games pass through a position, and what was played there.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "book/database/game_index.hpp"

namespace outflank::database {

// What is left empty does not filter.
struct Filter {
  std::string player{};
  std::string opponent{};
  std::string colour{};  // The player's: "black" or "white".
  std::optional<int> since{};
  std::optional<int> until{};
  std::string event{};  // A part of its name.
};

struct Results {
  std::uint32_t wins = 0;
  std::uint32_t draws = 0;
  std::uint32_t losses = 0;
};

// A game without a result counts only among the games.
struct Tally {
  std::uint32_t games = 0;
  Results of_mover{};
  Results of_player{};  // The filter's, if it has one.
};

struct ExploredMove {
  Move move;
  Bitboard twins;  // In a symmetric position, the other moves that are counted as this one.
  Tally tally;
};

struct Exploration {
  Tally total{};
  std::vector<ExploredMove> moves{};  // The most played first.
};

// The games that pass a filter. It keeps one state of the database in view for as long as it lives,
// so do not write through the same connection meanwhile.
class Explorer {
 public:
  // Throws Error for a colour or an opponent without a player.
  Explorer(Database& database, const Filter& filter);

  const GameSet& games() const { return games_; }
  GameSet games_through(const Position& position);
  // The colour of the filter's player in one of its games. Against oneself, it is Black.
  Color colour_in(GameId game) const;
  GameSet lost_by_player();

  // By any order of moves, and in any mirror image. The moves are those of `position` itself.
  Exploration explore(const Position& position);

  // The latest year comes first, and within a year the latest import. Games without a year are
  // last.
  std::vector<GameId> newest_first(GameSet games, std::size_t most);

 private:
  void keep_games_of_player(Database& database, const Filter& filter);
  GameSet of_player(const GameSet& if_black, const GameSet& if_white) const;

  IndexReader index_;
  GameSet games_;
  std::optional<GameSet> as_black_;  // Only if the filter has a player.
};

}  // namespace outflank::database
