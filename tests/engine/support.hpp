// Positions and checks that the engine's tests share.
#pragma once

#include <doctest/doctest.h>

#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include "engine/result.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/notation.hpp"
#include "tests/reference.hpp"

namespace outflank::testing {

inline constexpr std::string_view kBlackMustPass =
    "f5d6c5f4d3e3f2c6g5b5a5b4b3c4c3a6a7a3f3e6c7b6d7d8b8e7f7e8c8a8a4f8a2b7";

inline Game game_of(std::string_view moves) {
  Game game;
  for (; !moves.empty(); moves.remove_prefix(2)) {
    game.play_after_forced_pass(parse_move(moves.substr(0, 2)).value());
  }
  return game;
}

// Mostly from a game, but one in four as if set up by hand.
inline Board any_board(std::mt19937_64& random, int empties) {
  return random() % 4 == 0 ? reference::scattered_board(random, empties)
                           : reference::random_game_board(random, empties);
}

// As any_board(), but the mover has a choice.
inline Board open_board(std::mt19937_64& random, int empties) {
  Board board = any_board(random, empties);
  while (count(board.legal_moves()) < 2) {
    board = any_board(random, empties);
  }
  return board;
}

struct Solved {
  Board board;
  int score;
};

// Reads lines such as "<64 cells> X; A2:+38;". The path is from the root of the repository.
inline std::vector<Solved> solved_positions(const std::string& path) {
  std::vector<Solved> positions;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with('#')) {
      Board board;
      for (const Move square : Squares(kAllSquares)) {
        if (line[square] != '-') {
          (line[square] == line[kSquareCount + 1] ? board.player : board.opponent) |= bit(square);
        }
      }
      positions.push_back({board, std::stoi(line.substr(line.find(':') + 1))});
    }
  }
  REQUIRE(!positions.empty());
  return positions;
}

struct LineEnd {
  Board board;
  int sign;  // -1 if the turn has changed.
};

// Fails the test if a move of the line is illegal.
inline LineEnd replay(Board board, const Line& line) {
  LineEnd end{board, 1};
  for (const Move move : line.pv) {
    REQUIRE(end.board.is_legal(move));
    end = {end.board.after(move), -end.sign};
  }
  return end;
}

}  // namespace outflank::testing
