// Forced wipe-outs: found at the depth that reaches them, and called exact only if they are real.
#include <algorithm>

#include "engine/engine.hpp"
#include "tests/engine/support.hpp"

namespace outflank {
namespace {

constexpr int kLongestWipeOut = 5;

// 1 if the mover forces a wipe-out within `plies`, -1 if the other side does, and otherwise 0.
int plain_wipe_out(Board board, int plies) {
  if (board.player == 0) {
    return -1;
  }
  if (plies == 0 || board.is_over()) {
    return 0;
  }
  if (board.must_pass()) {
    return -plain_wipe_out(board.passed(), plies);
  }
  int best = -1;
  for (const Move move : Squares(board.legal_moves())) {
    best = best == 1 ? 1 : std::max(best, -plain_wipe_out(board.after(move), plies - 1));
  }
  return best;
}

// A game between a side that takes many discs and one that takes few, which often ends early.
std::vector<Board> greedy_game(std::mt19937_64& random) {
  std::vector<Board> boards{kStartBoard};
  for (int greed = random() % 2 == 0 ? 8 : -8; !boards.back().is_over(); greed = -greed) {
    const Board board = boards.back();
    std::pair<int, Move> liked{-1000, kPass};
    for (const Move move : Squares(board.legal_moves())) {
      const int liking = greed * count(board.flips(move)) + static_cast<int>(random() % 20);
      liked = std::max(liked, {liking, move});
    }
    boards.push_back(board.after(liked.second));
  }
  return boards;
}

void check_wipe_out(Board board, const Result& result, int sign) {
  REQUIRE(result.best().kind == ScoreKind::kExact);
  REQUIRE(result.best().score == sign * kMaxDiscs);
  REQUIRE(result.lower_bound == sign * kMaxDiscs);
  REQUIRE(result.upper_bound == sign * kMaxDiscs);
  REQUIRE(!result.stopped);
  const testing::LineEnd end = testing::replay(board, result.best());
  REQUIRE(end.board.is_over());
  REQUIRE(end.sign * end.board.final_score() == sign * kMaxDiscs);
}

TEST_CASE("a wipe-out is found and proved by every search that reaches it") {
  std::mt19937_64 random(30);
  Engine engine({.hash_mb = 1});
  int long_ones = 0;
  for (int games = 0; games < 40;) {
    const std::vector<Board> boards = greedy_game(random);
    if (boards.back().player != 0 || boards.back().empties() < 25) {
      continue;
    }
    ++games;
    for (int plies = 1; plies <= kLongestWipeOut; ++plies) {
      const Board board = boards[boards.size() - 1 - plies];
      const int sign = plain_wipe_out(board, plies);
      if (sign == 0) {
        REQUIRE(engine.search({board, {.depth = plies}}).best().kind == ScoreKind::kEstimate);
        break;
      }
      long_ones += plies >= 3 ? 1 : 0;
      for (const Limits& limits : {Limits{.depth = plies}, Limits{}, Limits{.level = 20},
                                   Limits{.nodes = 100'000}, Limits{.wld_empties = 60}}) {
        check_wipe_out(board, engine.search({board, limits}), sign);
      }
      const Request classic{
          .board = board, .limits = {.depth = plies}, .classic = ClassicWeights{}};
      check_wipe_out(board, engine.search(classic), sign);
    }
  }
  CHECK(long_ones >= 5);
}

TEST_CASE("a wipe-out that the evaluation dislikes is played, and the other moves keep estimates") {
  const Board board = testing::game_of("f5f4d3d6f3g3h3f2f1c3c7d2c4b5d1e1b3c1b1b4").position().board;
  Engine engine({.hash_mb = 1});
  const Result result = engine.search({board, {.depth = 10}, 3});
  check_wipe_out(board, result, 1);
  CHECK(result.best().move() == parse_move("a5"));
  CHECK(result.lines.back().kind == ScoreKind::kEstimate);
}

}  // namespace
}  // namespace outflank
