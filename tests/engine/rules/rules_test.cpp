#include <doctest/doctest.h>

#include "engine/engine.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/symmetry.hpp"
#include "tests/engine/support.hpp"

namespace outflank {
namespace {

TEST_CASE("the rules agree with the plain ones") {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    const Board board = testing::any_board(random, trial % 61);
    REQUIRE(board.legal_moves() == reference::legal_moves(board));
    for (const Move square : Squares(board.empty_squares())) {
      REQUIRE(board.flips(square) == reference::flips(board, square));
    }
  }
}

TEST_CASE("perft counts passes as plies and finished games as leaves") {
  CHECK(perft(kStartBoard, 0) == 1);
  CHECK(perft(kStartBoard, 6) == 8200);
  CHECK(perft(kStartBoard, 9) == 3005288);
  CHECK(perft(kStartBoard, 10) == 24571284);
}

TEST_CASE("a game that ends early gives the empty squares to the winner") {
  const Position end = testing::game_of("d3c3b3d2e1d6d7e3f4").position();
  CHECK(end.board.is_over());
  CHECK_FALSE(end.board.must_pass());
  CHECK(end.for_black(end.board.final_score()) == 64);
}

TEST_CASE("a pass is legal only when it is forced") {
  Game game = testing::game_of(testing::kBlackMustPass);
  CHECK(game.position().board.must_pass());
  CHECK_THROWS_AS(game.play(*parse_move("a1")), Error);
  game.play(kPass);
  CHECK(square_names(game.position().board.legal_moves()) ==
        "a1 b2 c2 d2 e2 f6 g1 g2 g3 g4 g6 g7 h5");
  CHECK_THROWS_AS(game.play(kPass), Error);
}

TEST_CASE("an illegal move is named and changes nothing, and undo goes back to the start") {
  Game game = testing::game_of("f5d6");
  const Game before = game;
  CHECK_THROWS_WITH(game.play(*parse_move("a1")),
                    "move 3, a1, is not legal for Black; legal: c3 c4 c5 c6 c7");
  CHECK(game == before);
  CHECK((game.undo() && game.undo() && !game.undo()));
  CHECK(game == Game());
}

TEST_CASE("symmetries keep the rules, can be undone and share one canonical board") {
  std::mt19937_64 random(2);
  for (int trial = 0; trial < 200; ++trial) {
    const Board board = testing::any_board(random, trial % 61);
    for (Symmetry symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
      const Board image = transform(board, symmetry);
      REQUIRE(image.legal_moves() == transform_squares(board.legal_moves(), symmetry));
      REQUIRE(transform(image, inverse(symmetry)) == board);
      REQUIRE(canonical(image).board == canonical(board).board);
    }
  }
}

}  // namespace
}  // namespace outflank
