// A proof is never wrong: the solver against plain negamax, under the worst conditions.
#include <algorithm>
#include <span>

#include "engine/engine.hpp"
#include "engine/rules/negamax.hpp"
#include "tests/engine/support.hpp"

namespace outflank {
namespace {

using testing::Solved;

constexpr double kTinyHashMb = 0.001;
constexpr Limits kExactly{.exact_empties = 60};

int outcome(double score) {
  return static_cast<int>(score > 0) - static_cast<int>(score < 0);
}

void check_exact_line(Board board, const Line& line, int score) {
  REQUIRE(line.kind == ScoreKind::kExact);
  REQUIRE(line.score == score);
  const testing::LineEnd end = testing::replay(board, line);
  REQUIRE(end.board.is_over());
  REQUIRE(end.sign * end.board.final_score() == score);
}

// What a result claims must hold, however early its search ended.
void check_claims(const Result& result, int score) {
  REQUIRE(result.lower_bound <= score);
  REQUIRE(result.upper_bound >= score);
  REQUIRE(result.lower_bound <= result.best().score);
  REQUIRE(result.upper_bound >= result.best().score);
  REQUIRE(std::ranges::is_sorted(result.lines, std::greater{}, &Line::score));
  REQUIRE((result.best().kind != ScoreKind::kExact || result.best().score == score));
  REQUIRE(
      (result.best().kind != ScoreKind::kWld || outcome(result.best().score) == outcome(score)));
}

// Negamax with the fewest replies first, which makes 16 empties affordable and changes no score.
int sorted_negamax(Board board, int alpha, int beta) {
  if (board.empties() < 5 || board.legal_moves() == 0) {
    return board.must_pass() ? -sorted_negamax(board.passed(), -beta, -alpha)
                             : negamax(board, alpha, beta);
  }
  std::array<std::pair<int, Board>, 16> children;
  auto* last = children.begin();
  for (const Move move : Squares(board.legal_moves())) {
    const Board child = board.after(move);
    *last++ = {count(child.legal_moves()), child};
  }
  std::stable_sort(children.begin(), last);
  for (const auto* child = children.begin(); child != last && alpha < beta; ++child) {
    alpha = std::max(alpha, -sorted_negamax(child->second, -beta, -alpha));
  }
  return alpha;
}

// Large enough for ProbCut and for sharing among threads.
const std::vector<Solved>& larger_endings() {
  static const std::vector<Solved> kEndings = [] {
    std::mt19937_64 random(10);
    std::vector<Solved> endings;
    for (const int empties : {12, 13, 13, 14, 14, 15, 16}) {
      const Board board = testing::open_board(random, empties);
      endings.push_back({board, sorted_negamax(board, -kMaxDiscs, kMaxDiscs)});
    }
    return endings;
  }();
  return kEndings;
}

TEST_CASE("exact scores agree with negamax, and their lines replay to them") {
  std::mt19937_64 random(11);
  for (const double hash_mb : {kTinyHashMb, 1.0}) {
    Engine engine({.hash_mb = hash_mb});
    for (int trial = 0; trial < 400; ++trial) {
      const Board board = testing::any_board(random, trial % 11);
      check_exact_line(board, engine.search({board, kExactly}).best(), negamax(board));
    }
  }
}

TEST_CASE("with multipv every move gets its exact score, best first") {
  std::mt19937_64 random(12);
  Engine engine({.hash_mb = 1});
  for (int trial = 0; trial < 30; ++trial) {
    const Board board = testing::open_board(random, 9);
    const Result result = engine.search({board, kExactly, 64});
    REQUIRE(std::ssize(result.lines) == count(board.legal_moves()));
    REQUIRE(std::ranges::is_sorted(result.lines, std::greater{}, &Line::score));
    for (const Line& line : result.lines) {
      check_exact_line(board, line, -negamax(board.after(line.pv[0])));
    }
  }
}

TEST_CASE("a win/draw/loss proof has the right sign, and its move keeps it") {
  std::mt19937_64 random(13);
  Engine engine({.hash_mb = 1});
  for (int trial = 0; trial < 100; ++trial) {
    const Board board = testing::open_board(random, 4 + trial % 8);
    const Line best = engine.search({board, {.depth = 2, .exact_empties = 0}}).best();
    REQUIRE(best.kind == ScoreKind::kWld);
    REQUIRE(outcome(best.score) == outcome(negamax(board, -1, 1)));
    REQUIRE(outcome(best.score) == -outcome(negamax(board.after(best.pv[0]), -1, 1)));
  }
}

// The result must place the score, and its move must be as good as the window asks.
void check_window(Engine& engine, Board board, int score, ScoreWindow window, int multipv = 1) {
  CAPTURE(window.low);
  CAPTURE(window.high);
  const Result result = engine.search({board, {.window = window}, multipv});
  check_claims(result, score);
  REQUIRE_FALSE(result.stopped);
  if (score <= window.low) {
    REQUIRE(result.upper_bound <= window.low);
  } else if (score >= window.high) {
    REQUIRE(result.lower_bound >= window.high);
    const std::optional<Move> move = result.best().move();
    REQUIRE((!move ||
             sorted_negamax(board.after(*move), -window.high, 1 - window.high) <= -window.high));
  } else {
    check_exact_line(board, result.best(), score);
    REQUIRE(result.lower_bound == result.upper_bound);
  }
  for (const Line& line : std::span(result.lines).subspan(1)) {
    const int own = -sorted_negamax(board.after(line.pv[0]), -kMaxDiscs, kMaxDiscs);
    REQUIRE((line.kind == ScoreKind::kExact ? line.score == own
                                            : own <= window.low || own >= window.high));
    REQUIRE((line.kind != ScoreKind::kWld || outcome(line.score) == outcome(own)));
  }
}

TEST_CASE("a solve within a window places the score as negamax does") {
  std::mt19937_64 random(15);
  Engine engine({.hash_mb = 1});
  for (int trial = 0; trial < 1500; ++trial) {
    const Board board = testing::any_board(random, trial % 10);
    const int score = sorted_negamax(board, -kMaxDiscs, kMaxDiscs);
    const int low = trial % 4 == 0 ? static_cast<int>(random() % 141) - 70
                                   : score + static_cast<int>(random() % 17) - 10;
    check_window(engine, board, score, {low, low + 1 + static_cast<int>(random() % 8)},
                 trial % 7 < 5 ? 1 : 3);
  }
  for (const auto& [board, score] : larger_endings()) {
    for (const int low : {score - 9, score - 2, score - 1, score, score + 5}) {
      check_window(engine, board, score, {low, low + 2});
    }
  }
}

TEST_CASE("a window that misses the score saves most of the work, and so does a selective solve") {
  Engine engine({.hash_mb = 16});
  std::uint64_t whole = 0;
  std::uint64_t beside = 0;
  std::uint64_t selective = 0;
  for (const auto& [board, score] : testing::solved_positions("tests/fixtures/endings.obf")) {
    if (board.empties() > 21) {
      continue;
    }
    whole += engine.search({board, kExactly}).nodes;
    for (const int low : {score - 12, score + 10}) {
      const Result result = engine.search({board, {.window = ScoreWindow{low, low + 2}}});
      check_claims(result, score);
      REQUIRE((result.upper_bound <= low || result.lower_bound >= low + 2));
      beside += result.nodes / 2;
    }
    const Result guess = engine.search({board, {.window = ScoreWindow{.confidence = 0}}});
    check_claims(guess, score);
    selective += guess.nodes;
  }
  CHECK(2 * beside < whole);
  CHECK(2 * selective < whole);
}

TEST_CASE("in a proved loss the move is the one that looks best") {
  std::mt19937_64 random(14);
  Engine engine({.hash_mb = 1});
  int lost_by_choice = 0;
  int lost_by_first_move = 0;
  for (int losses = 0; losses < 30;) {
    const Board board = testing::open_board(random, 11);
    if (const Line best = engine.search({board, {.exact_empties = 0}}).best(); best.score < 0) {
      const auto loss = [board](Move move) { return sorted_negamax(board.after(move), -64, 64); };
      lost_by_choice += loss(best.pv[0]);
      lost_by_first_move += loss(first_square(board.legal_moves()));
      ++losses;
    }
  }
  CHECK(lost_by_choice + 60 < lost_by_first_move);
}

TEST_CASE("a solve that a node limit cuts short does not contradict itself") {
  Engine engine({.hash_mb = 1});
  int cut_in_the_proof = 0;
  for (const auto& [board, score] : larger_endings()) {
    for (const int multipv : {1, 3}) {
      const std::uint64_t whole = engine.search({board, kExactly, multipv}).nodes;
      // The last limits fall where the score is proved and its line is being followed.
      for (std::uint64_t short_by = whole / 2; short_by > 20; short_by = short_by * 2 / 3) {
        const Limits limits{.depth = 2, .exact_empties = 60, .nodes = whole + 512 - short_by};
        const Result result = engine.search({board, limits, multipv});
        check_claims(result, score);
        if (!result.stopped) {
          check_exact_line(board, result.best(), score);
        }
        cut_in_the_proof += result.stopped && result.lower_bound > -kMaxDiscs ? 1 : 0;
      }
    }
  }
  CHECK(cut_in_the_proof > 20);
}

// Plain negamax cannot reach these. Only they are large enough for selective passes to come first.
void check_stored_endings(int threads) {
  Engine engine({.threads = threads, .hash_mb = 16});
  for (const auto& [board, score] : testing::solved_positions("tests/fixtures/endings.obf")) {
    check_exact_line(board, engine.search({board, kExactly}).best(), score);
  }
}

TEST_CASE("endings of 18 to 24 empties have their stored scores") {
  check_stored_endings(1);
}

TEST_SUITE("threads") {
  TEST_CASE("endings of 18 to 24 empties have their stored scores on several threads") {
    check_stored_endings(4);
  }

  TEST_CASE("proofs hold with tiny tables and many threads") {
    for (const int threads : {1, 2, 8}) {
      for (const double hash_mb : {kTinyHashMb, 1.0}) {
        Engine engine({.threads = threads, .hash_mb = hash_mb});
        for (const auto& [board, score] : larger_endings()) {
          check_exact_line(board, engine.search({board, kExactly}).best(), score);
          check_window(engine, board, score, {0, 1});
        }
      }
    }
  }

  TEST_CASE("proofs hold on a table that selective and cut-off searches have filled") {
    for (const int threads : {1, 4}) {
      Engine engine({.threads = threads, .hash_mb = 0.1});
      for (const auto& [board, score] : larger_endings()) {
        Request request{board, {.depth = 9, .wld_empties = 0, .exact_empties = 0}};
        request.keep_table = true;
        check_claims(engine.search(request), score);
        // With a node limit alone, the search goes through every selective pass.
        for (std::uint64_t nodes = 1; nodes < 300'000; nodes = nodes * 3 + 100) {
          request.limits = {.nodes = nodes};
          check_claims(engine.search(request), score);
        }
        request.limits = kExactly;
        check_exact_line(board, engine.search(request).best(), score);
      }
    }
  }
}

}  // namespace
}  // namespace outflank
