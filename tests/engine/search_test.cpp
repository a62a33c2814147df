#include <future>
#include <set>
#include <thread>

#include "engine/engine.hpp"
#include "engine/plan.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/symmetry.hpp"
#include "engine/time_budget.hpp"
#include "tests/engine/support.hpp"

namespace outflank {
namespace {

TEST_CASE("the thresholds decide the kind of a result") {
  std::mt19937_64 random(20);
  Engine engine({.hash_mb = 1});
  const auto kind_at = [&](int empties, const Limits& limits) {
    return engine.search({testing::open_board(random, empties), limits}).best().kind;
  };
  CHECK(kind_at(14, {}) == ScoreKind::kEstimate);
  CHECK(kind_at(13, {}) == ScoreKind::kWld);
  CHECK(kind_at(12, {}) == ScoreKind::kWld);
  CHECK(kind_at(11, {}) == ScoreKind::kExact);
  CHECK(kind_at(11, {.exact_empties = 10}) == ScoreKind::kWld);
  CHECK(kind_at(15, {.exact_empties = 24}) == ScoreKind::kExact);
  CHECK(kind_at(9, {.depth = 4, .wld_empties = 0, .exact_empties = 0}) == ScoreKind::kEstimate);
}

TEST_CASE("depth 0 gives the evaluation itself, and the move of one ply") {
  std::mt19937_64 random(29);
  Engine engine({.hash_mb = 1});
  for (int empties = 3; empties < 58; ++empties) {
    Request request{testing::open_board(random, empties), {.depth = 0}, 3};
    request.classic.emplace();
    const Result result = engine.search(request);
    const double plain = std::clamp(classic_score(request.board, *request.classic), -64.0, 64.0);
    REQUIRE(result.lines.size() == 1);
    REQUIRE(std::abs(result.best().score - plain) <= 1.0 / 32);
    REQUIRE(result.best().kind == ScoreKind::kEstimate);
    REQUIRE(result.best().depth == 0);
    REQUIRE(std::cmp_less_equal(result.nodes, 2 + count(request.board.legal_moves())));
    REQUIRE_FALSE(result.stopped);
    request.limits = {.depth = 1, .wld_empties = 0, .exact_empties = 0};
    REQUIRE(result.best().move() == engine.search(request).best().move());
  }
}

TEST_CASE("a higher level never proves less, and none proves less than the defaults") {
  Thresholds before{0, kDefaultWldEmpties, kDefaultExactEmpties};
  for (int level = 1; level <= kMaxDepth; ++level) {
    const Thresholds thresholds = level_thresholds(level);
    CHECK(thresholds.exact_empties >= before.exact_empties);
    CHECK(thresholds.wld_empties >= std::max(before.wld_empties, thresholds.exact_empties));
    CHECK(thresholds.selective_empties >= thresholds.wld_empties);
    before = thresholds;
  }
}

TEST_CASE("the higher levels search further than their number, unless nothing is pruned") {
  const auto last_draft = [](const Limits& limits, int empties, bool selective = true) {
    return make_plan(limits, empties, selective).back().draft;
  };
  CHECK(last_draft({.level = 12}, 40) == 12);
  CHECK(last_draft({.level = 13}, 40) == 16);
  CHECK(last_draft({.level = 15}, 40) == 24);
  CHECK(last_draft({.level = 20}, 40) == 29);
  CHECK(last_draft({.level = 15}, 40, false) == 15);
  CHECK(last_draft({.depth = 15, .level = 15}, 40) == 15);
  CHECK(last_draft({.level = 15, .wld_empties = 0, .exact_empties = 0}, 17) == 15);
}

TEST_CASE("an endless analysis of the midgame reports every depth") {
  for (int empties = 31; empties <= 60; ++empties) {
    const std::vector<Round> plan = make_plan({.depth = kMaxDepth}, empties, true);
    for (int depth = 1; depth <= 20; ++depth) {
      REQUIRE(plan[depth - 1].draft == depth);
    }
  }
}

TEST_CASE("a selective solve stays an estimate and states its confidence") {
  std::mt19937_64 random(21);
  const Board board = testing::open_board(random, level_thresholds(12).selective_empties);
  const Line best = Engine().search({board, {.level = 12}}).best();
  CHECK(best.kind == ScoreKind::kEstimate);
  CHECK(best.depth == board.empties());
  CHECK(best.confidence.value_or(100) < 100);
}

TEST_CASE("ordering and the table do not change the score of a full-width search") {
  std::mt19937_64 random(22);
  Engine engine({.hash_mb = 1});
  for (int trial = 0; trial < 20; ++trial) {
    Request request{testing::open_board(random, 20 + trial), {.depth = 4}};
    request.classic.emplace();
    const double ordered = engine.search(request).best().score;
    request.ordering = Ordering::kRootOnly;
    REQUIRE(engine.search(request).best().score == ordered);
  }
}

TEST_CASE("an answer depends on the request alone, and mirror images get the same one") {
  std::mt19937_64 random(23);
  Engine engine({.hash_mb = 1});
  const Board board = testing::open_board(random, 40);
  const Result first = engine.search({board, {.depth = 8}});
  for (Symmetry symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
    engine.search({board, {.depth = symmetry + 2}});
    const Result again = engine.search({transform(board, symmetry), {.depth = 8}});
    CHECK(again.nodes == first.nodes);
    CHECK(again.best().score == first.best().score);
    CHECK(again.best().pv[0] == transform_move(first.best().pv[0], symmetry));
  }
}

// The engine searches only one of the moves that mirror each other, and copies its line.
TEST_CASE("on a symmetric board every move has the score that it gets when searched alone") {
  constexpr Symmetry kTranspose = 4;
  std::mt19937_64 random(27);
  Engine engine({.hash_mb = 1});
  std::vector<Board> boards{kStartBoard};
  while (boards.size() < 10) {
    const Board half = reference::random_game_board(random, 45);
    const Board image = transform(half, kTranspose);
    const Bitboard player = half.player | image.player;
    if (const Board board{player, (half.opponent | image.opponent) & ~player};
        board.legal_moves() != 0) {
      boards.push_back(board);
    }
  }
  std::set<double> scores;
  for (const Board board : boards) {
    // The classic evaluation does not prune, so its scores do not depend on the order of moves.
    Request request{board, {.depth = 3}, kSquareCount};
    request.classic.emplace();
    Bitboard moves = 0;
    for (const Line& line : engine.search(request).lines) {
      testing::replay(board, line);
      request.root_moves = bit(line.pv[0]);
      moves |= request.root_moves;
      REQUIRE(line.score == engine.search(request).best().score);
      scores.insert(line.score);
    }
    REQUIRE(moves == board.legal_moves());
  }
  CHECK(scores.size() > 20);
}

TEST_CASE("a forced pass is the move, and a finished game has none") {
  Engine engine({.hash_mb = 1});
  const Board stuck = testing::game_of(testing::kBlackMustPass).position().board;
  CHECK(engine.search({stuck, {.depth = 4}}).best().move() == kPass);
  const Line end = engine.search({testing::game_of("d3c3b3d2e1d6d7e3f4").position().board}).best();
  CHECK(end.pv.empty());
  CHECK(end.score == -64);
  CHECK(end.kind == ScoreKind::kExact);
}

TEST_CASE("root moves narrow the choice, and a node limit is kept") {
  std::mt19937_64 random(24);
  Engine engine({.hash_mb = 1});
  for (int empties = 18; empties < 58; empties += 4) {
    const Board board = testing::open_board(random, empties);
    const Bitboard chosen = board.legal_moves() & (board.legal_moves() - 1);
    const Result result = engine.search({board, {.nodes = 20'000}, 1, chosen});
    CHECK(contains(chosen, result.best().pv[0]));
    CHECK(result.nodes <= 20'000);
  }
}

TEST_CASE("a node limit that falls within a solve is kept too") {
  std::mt19937_64 random(25);
  Engine engine({.hash_mb = 1});
  for (std::uint64_t nodes = 2000; nodes < 60'000; nodes += nodes / 8) {
    const Request request{testing::open_board(random, 16), {.nodes = nodes}};
    CHECK(engine.search(request).nodes < nodes + 200);
  }
}

TEST_CASE("a clock lasts the game even if every move runs to its hard limit") {
  for (const double seconds : {0.2, 1.0, 60.0, 3600.0}) {
    double remaining = seconds;
    for (int empties = 60; empties > 0; empties -= 2) {
      remaining -= TimeBudget({.clock = Clock{remaining}}, empties).hard_limit() + 0.001;
    }
    CHECK(remaining > 0);
  }
}

TEST_CASE("a clock lasts the game on a server that becomes busy") {
  for (const Clock start : {Clock{0.5}, Clock{60}, Clock{.remaining = 3, .lag = 0.05}}) {
    for (int busy_from = 60; busy_from >= 0; busy_from -= 2) {
      Clock clock = start;
      for (int empties = 60; empties > 0; empties -= 2) {
        const TimeBudget budget({.clock = clock}, empties);
        clock.remaining -= empties > busy_from ? budget.hard_limit() : budget.longest_wait();
        clock.remaining -= clock.lag + 0.002;
      }
      CHECK(clock.remaining > 0);
    }
  }
}

TEST_CASE("a clock proves the outcome before the score, by the plan of a solve if there is time") {
  const auto drafts = [](const std::vector<Round>& plan) {
    std::vector<kernel::Draft> found;
    for (const Round round : plan) {
      found.push_back(round.wld ? -round.draft : round.draft);
    }
    return found;
  };
  const Limits clock{.clock = Clock{60}};
  std::vector<kernel::Draft> of_solve = drafts(make_plan({.depth = 24}, 24, true));
  of_solve.insert(of_solve.end() - 1, -kernel::kProof);
  CHECK(drafts(make_plan(clock, 24, true, true)) == of_solve);

  const std::vector<kernel::Draft> in_steps = drafts(make_plan(clock, 24, true, false));
  CHECK(in_steps.size() > of_solve.size());
  CHECK(in_steps.end()[-2] == -kernel::kProof);
  CHECK(in_steps.back() == kernel::kProof);
}

TEST_CASE("a plain choice saves its time, unless no later move could use it") {
  constexpr Doubt kPlain{.has_changed = false, .rivals_share = 0.01};
  constexpr Doubt kClose{.has_changed = false, .rivals_share = 0.7};
  const TimeBudget in_game({.clock = Clock{60}}, 44);
  CHECK_FALSE(in_game.allows_round(1, kPlain));
  CHECK(in_game.allows_round(3, kClose));
  CHECK_FALSE(in_game.allows_round(12, kClose));
  CHECK(in_game.allows_round(12, {.has_changed = true, .rivals_share = 0.7}));

  CHECK(TimeBudget({.clock = Clock{.remaining = 3, .moves_to_go = 1}}, 44).allows_round(1, kPlain));
  CHECK(TimeBudget({.depth = 20, .clock = Clock{60}}, 44).allows_round(1, kPlain));
  CHECK(TimeBudget({.movetime = 3}, 44).allows_round(1, kPlain));
}

TEST_CASE("a long clock goes to the midgame more than to the last moves before the solve") {
  constexpr double kSolvingSpeed = 32e6;
  constexpr Doubt kUsual{.has_changed = false, .rivals_share = 0.42};
  const Limits limits{.clock = Clock{8}};
  CHECK(TimeBudget(limits, 32, kSolvingSpeed).allows_round(1.7, kUsual));
  CHECK_FALSE(TimeBudget(limits, 30, kSolvingSpeed).allows_round(1.7, kUsual));
}

TEST_CASE("with a budget, only a solve claims to have reached the end of the game") {
  std::mt19937_64 random(31);
  Engine engine({.hash_mb = 16});
  for (int empties = 12; empties <= 20; ++empties) {
    const Board board = testing::open_board(random, empties);
    const Result result =
        engine.search({board, {.nodes = 1'000'000'000}}, {}, [empties](const Result& so_far) {
          CHECK(so_far.best().depth <= empties);
          CHECK((so_far.best().depth == empties) == so_far.best().confidence.has_value());
        });
    CHECK(result.best().kind == ScoreKind::kExact);
    CHECK(result.best().score == engine.search({board, {.exact_empties = empties}}).best().score);
  }
}

TEST_CASE("a slow machine expects to solve later, and saves time for it") {
  const Limits limits{.clock = Clock{10}};
  SpeedMeter speed;
  const TimeBudget usual(limits, 40, speed.solving_speed());
  CHECK(TimeBudget(limits, 22, speed.solving_speed()).has_time_to_solve());

  speed.record(100'000, true, 1);
  CHECK(speed.solving_speed() < 120'000);
  CHECK_FALSE(TimeBudget(limits, 22, speed.solving_speed()).has_time_to_solve());
  CHECK(TimeBudget(limits, 40, speed.solving_speed()).hard_limit() < usual.hard_limit());

  speed.record(400'000'000, true, 20);
  CHECK(speed.solving_speed() == doctest::Approx(2e7).epsilon(0.01));
}

TEST_CASE("a hash size that cannot be had is an error") {
  CHECK_THROWS_WITH_AS(Engine({.hash_mb = 1e9}), doctest::Contains("memory"), Error);
}

TEST_SUITE("threads") {
  TEST_CASE("a search that is stopped at any moment ends with a legal move") {
    std::mt19937_64 random(25);
    Engine engine({.threads = 8, .hash_mb = 1});
    for (int trial = 0; trial < 100; ++trial) {
      const Board board = testing::open_board(random, 30 + trial % 20);
      StopSource source;
      const std::future<void> stopper = std::async(std::launch::async, [&source, trial] {
        std::this_thread::sleep_for(std::chrono::microseconds(trial * trial));
        source.request_stop();
      });
      const Result result = engine.search({board, {.depth = 60}}, source.get_token());
      REQUIRE(result.stopped);
      REQUIRE(board.is_legal(result.best().pv[0]));
    }
  }

  TEST_CASE("threads find the score that one finds in a full-width search") {
    std::mt19937_64 random(26);
    for (const int threads : {2, 3, 4, 8}) {
      Engine alone;
      Engine team({.threads = threads});
      for (int empties = 24; empties < 44; empties += 5) {
        Request request{testing::open_board(random, empties), {.depth = 8}};
        request.classic.emplace();
        CHECK(team.search(request).best().score == alone.search(request).best().score);
      }
    }
  }
}

}  // namespace
}  // namespace outflank
