// Finding games without reading them.
//
// A term is a fact that games share, such as a year or a move in a position. The index keeps the
// set of games of each term, so a question is a few operations on sets, at 64 games a step.
//
// Most positions occur in only one game, and a term for each would take ten times the room of the
// games. So the first few games of a block that reach a position get only three bytes each, in a
// bucket that the position's hash chooses. A search replays those games to see if they match.
//
// A deleted game stays in its sets. It joins the set of deleted games, which all_games() leaves
// out.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "book/database/game_set.hpp"
#include "book/database/position_key.hpp"

namespace outflank::database {

enum class Fact : char {
  kBlack = 'b',
  kWhite = 'w',
  kEvent = 'e',
  kYear = 'y',
  kWinner = 'r',
  kDeleted = 'd'
};
enum Winner : std::uint8_t { kBlackWon, kNobodyWon, kWhiteWon };  // The values of Fact::kWinner.

inline constexpr Move kNoMove = kPass + 1;  // The game's record ends in the position.

// A game's stay in one position.
struct Visit {
  PositionKey key;
  std::uint64_t hash;  // The key's.
  Move move;           // In the key's orientation.
  GameId game;
};

std::vector<Visit> visits_of(const Game& game);  // Without their `game`.

// Collects additions, so that each row of the index is rewritten only once.
class IndexWriter {
 public:
  void add(GameId game, Fact fact, std::int64_t value);
  void add(GameId game, const std::vector<Visit>& visits);
  void write(Database& database);  // Within the transaction that adds the games.

 private:
  void write_rare_positions(Database& database);

  std::map<std::pair<std::string, GameId>, std::vector<GameId>> sets_;  // By term and block.
  std::vector<Visit> visits_;
};

// It keeps one state of the database in view for as long as it lives.
class IndexReader {
 public:
  explicit IndexReader(Database& database);

  GameSet no_games() const { return GameSet(last_id_); }
  GameSet all_games();

  // The games whose value of the fact is from `least` to `most`, added to a set.
  void add_games(GameSet& games, Fact fact, std::int64_t least, std::int64_t most);
  GameSet games_with(Fact fact, const std::vector<std::int64_t>& values);
  std::vector<std::int64_t> years();  // The latest first.

  // The games that have the position, by their next move in the key's orientation, or kNoMove.
  // The sets may hold deleted games.
  std::map<Move, GameSet> games_by_move(const PositionKey& key);

 private:
  Database& database_;
  Transaction reading_;
  GameId last_id_;
};

std::uint32_t count_games(Database& database);

}  // namespace outflank::database
