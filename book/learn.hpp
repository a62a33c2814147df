// Learning from a played game.
#pragma once

#include <filesystem>
#include <memory>
#include <stop_token>
#include <vector>

#include "book/book.hpp"
#include "engine/engine.hpp"
#include "engine/game.hpp"

namespace outflank {

// Throws InputError "unsupported_game" unless the game begins at the standard start.
void check_standard_start(const Game& game);

// The legal moves that lead elsewhere than `played` does, mirror images counted as the same.
Bitboard other_moves(Board board, Move played);

// The lines that teach `book` a game: the game with the searched score of its last position and,
// for each position before it, the best move that the book has no score for. Minimax then steers
// the loser away at the best place. `request` gives the limits and the evaluation. A stop gives no
// lines. Throws as check_standard_start() does.
std::vector<BookLine> study_game(const Book& book, const Game& game, Engine& engine,
                                 Request request, const std::stop_token& stop = {});

// Adds lines to the file, which need not exist, and returns the book as it then is. Whatever other
// engines have added meanwhile is kept.
std::shared_ptr<const Book> add_to_book_file(const std::filesystem::path& path,
                                             std::vector<BookLine> lines);

// Both steps. Blocks for about as long as the engine takes to play a game against itself.
std::shared_ptr<const Book> learn_game(const std::filesystem::path& path, const Game& game,
                                       Engine& engine, const Limits& limits,
                                       const std::stop_token& stop = {});

// The line of `moves` and then the first move of `found`, the search of the position after them.
BookLine searched_line(const std::string& moves, const Position& position, const Line& found);

}  // namespace outflank
