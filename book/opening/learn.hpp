// Learning from a played game.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "book/opening/book.hpp"
#include "engine/engine.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/stop.hpp"

namespace outflank {

// Throws Error kUnsupportedGame unless the game begins at the standard start.
void check_standard_start(const Game& game);

// How deeply the book has searched at each position of the game, endgame solves aside. Where it has
// no searched move, the depth is that of the position before.
std::vector<int> depths_along(const Book& book, const Game& game);

// Makes the lines that teach a book games. For each game these are the game itself, with the
// searched score of its last position, and for each position before it the best move that has no
// score. Minimax then steers the loser away at the best place.
class Learner {
 public:
  // `request` gives the evaluation and the limits. No search is shallower than those of the book
  // at that place, whatever the limits: its value would displace a better one.
  Learner(std::shared_ptr<const Book> book, Engine& engine, const Request& request);

  // After a stop or an Error nothing of the game is kept.
  void study(const Game& game, const StopToken& stop = {});
  std::vector<BookLine> take_new_lines();

 private:
  // What the games studied so far add to the book at one position. Boards are canonical.
  struct Studied {
    std::vector<Board> scored{};       // The positions after the moves that got a score.
    std::optional<Board> deviation{};  // Of those, the latest that a search chose.
  };

  Bitboard open_deviations(Board board, Move played) const;
  Line search(Board board, Bitboard moves, int least_depth, const StopToken& stop);

  std::shared_ptr<const Book> book_;
  Engine& engine_;
  Request request_;
  std::map<Board, Studied> studied_;
  std::vector<BookLine> new_lines_;
};

// Studies one game and adds it to the file, which need not exist. Returns the book as it then is.
// Blocks for about as long as the engine takes to play a game against itself.
std::shared_ptr<const Book> learn_game(const std::filesystem::path& path, const Game& game,
                                       Engine& engine, const Limits& limits,
                                       const StopToken& stop = {});

// The line of `moves` and then the first move of `found`, the search of the position after them.
BookLine searched_line(const std::string& moves, const Position& position, const Line& found);

}  // namespace outflank
