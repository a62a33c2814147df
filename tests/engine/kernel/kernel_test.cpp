// Every instruction set that this machine has, against plain code. Quick enough for an emulator.
#include "engine/kernel/kernel.hpp"

#include <cmath>
#include <set>

#include "engine/engine.hpp"
#include "engine/kernel/team.hpp"
#include "engine/large_buffer.hpp"
#include "engine/rules/negamax.hpp"
#include "engine/rules/symmetry.hpp"
#include "tests/engine/support.hpp"

namespace outflank::kernel {
namespace {

int plain_pattern_row(Board board, int pattern) {
  const Pattern& squares = kPatterns[pattern];
  const bool reads_discs = squares.reading == Reading::kDiscs;
  const Bitboard own = reads_discs ? board.player : board.legal_moves();
  const Bitboard other = reads_discs ? board.opponent : board.passed().legal_moves();
  const int others_factor = reads_discs ? -1 : squares.digit(squares.size());
  int row = kZeroRow[pattern];
  for (int place = 0; place < squares.size(); ++place) {
    row += contains(own, squares.square(place)) ? squares.digit(place) : 0;
    row += contains(other, squares.square(place)) ? squares.digit(place) * others_factor : 0;
  }
  return row;
}

// Each view is the board in one of its orientations. Only the rows' own halves are read.
std::array<int, kRowWidth> plain_pooled_views(const Network& network, Board board) {
  const CommonRows common(board.empties(), {board.legal_moves(), board.passed().legal_moves()});
  const Row& empties = network.rows[kFirstEmptiesRow + board.empties()].own;
  const Row& mobility = network.rows[common.of_mobility].own;
  const auto add = [](int a, int b) { return std::clamp(a + b, INT8_MIN, INT8_MAX); };
  std::array<int, kRowWidth> pooled{};
  for (Symmetry view = 0; view < kViews; ++view) {
    std::array<int, kRowWidth> sums{};
    for (int pattern = 0; pattern < kPatternCount; ++pattern) {
      const Row& row = network.rows[plain_pattern_row(transform(board, view), pattern)].own;
      std::ranges::transform(sums, row, sums.begin(), add);
    }
    for (int input = 0; input < kRowWidth; ++input) {
      pooled[input] += std::max(add(sums[input], add(empties[input], mobility[input])), 0);
    }
  }
  return pooled;
}

// In 64 bits, so that an overflow in the fast paths would show.
Evaluation plain_evaluation(const Network& network, Board board) {
  if (board.is_over()) {
    return {board.final_score() * kDisc};
  }
  const std::array<int, kRowWidth> pooled = plain_pooled_views(network, board);
  const Head& head = network.heads[head_of(board.empties())];
  std::int64_t score = head.score.bias;
  std::int64_t spread = head.spread.bias;
  for (int unit = 0; unit < kHidden; ++unit) {
    std::int64_t sum = head.hidden_bias[unit];
    for (int input = 0; input < kRowWidth; ++input) {
      const int place = input_place(input);
      sum += std::int64_t{pooled[input]} * head.hidden_weights[place / 2][unit][place % 2];
    }
    const auto value = std::clamp<std::int64_t>(sum >> kHiddenShift, 0, kLargestHidden);
    score += value * head.score.weights[unit] >> kProductShift;
    spread += value * head.spread.weights[unit] >> kProductShift;
  }
  return {clamp_estimate(static_cast<Score>(score >> kOutputShift)),
          std::clamp(static_cast<int>(spread >> (kOutputShift + kSpreadShift)), -kLargestSpread,
                     kLargestSpread)};
}

// Rows that saturate, and hidden weights over their whole range, where vector arithmetic could
// overflow. The output weights are small, or the score's own limits would hide every difference.
std::shared_ptr<const Network> extreme_network(std::mt19937_64& random) {
  const auto network = in_large_buffer<Network>();
  for (RowPair& row : network->rows) {
    const std::uint64_t noise = random();
    for (int input = 0; input < kRowWidth; ++input) {
      row.own[input] = static_cast<std::int8_t>(noise >> (input * 56 / kRowWidth));
    }
  }
  pair_rows(*network);
  for (Head& head : network->heads) {
    for (int unit = 0; unit < kHidden; ++unit) {
      for (auto& pair : head.hidden_weights) {
        for (std::int16_t& weight : pair[unit]) {
          weight = static_cast<std::int16_t>(unit < 2 ? INT16_MAX + unit : random());
        }
      }
      head.hidden_bias[unit] = unit < 2 ? (1 - 2 * unit) * kLargestBias : 0;
      head.score.weights[unit] = static_cast<int>(random() % 201) - 100;
      head.spread.weights[unit] = static_cast<int>(random() % 201) - 100;
    }
  }
  return network;
}

void check_stay_unflipped(std::mt19937_64& random, Board board, Bitboard discs) {
  while (!board.is_over()) {
    Bitboard moves = board.legal_moves();
    for (auto skip = moves == 0 ? 0 : random() % count(moves); skip > 0; --skip) {
      moves &= moves - 1;
    }
    const Move move = moves == 0 ? kPass : first_square(moves);
    REQUIRE((move == kPass || (board.flips(move) & discs) == 0));
    board = board.after(move);
  }
}

TEST_SUITE("kernel") {
  TEST_CASE("moves and flips agree with the plain rules") {
    std::mt19937_64 random(3);
    for (int trial = 0; trial < 600; ++trial) {
      const Board board = testing::any_board(random, trial % 61);
      for (const Cpu cpu : available_cpus()) {
        INFO(std::string(cpu_name(cpu)));
        REQUIRE(kernel_for(cpu).legal_moves(board) == reference::legal_moves(board));
        for (const Move square : Squares(board.empty_squares())) {
          REQUIRE(kernel_for(cpu).flips(board, square) == reference::flips(board, square));
        }
      }
    }
  }

  TEST_CASE("the evaluation agrees with the plain network, in every orientation") {
    std::mt19937_64 random(4);
    for (const auto& network : {builtin_weights()->network, extreme_network(random)}) {
      std::set<Score> scores;
      for (int trial = 0; trial < 122; ++trial) {
        const Board board = testing::any_board(random, trial % 61);
        const Evaluation expected = plain_evaluation(*network, board);
        scores.insert(expected.score);
        for (const Cpu cpu : available_cpus()) {
          INFO(std::string(cpu_name(cpu)));
          for (Symmetry symmetry = 0; symmetry < kSymmetryCount; ++symmetry) {
            const Evaluation found = kernel_for(cpu).evaluate(*network, transform(board, symmetry));
            REQUIRE(found.score == expected.score);
            REQUIRE(found.spread == expected.spread);
          }
        }
      }
      CHECK(scores.size() > 80);
    }
  }

  TEST_CASE("a search of one ply, which updates its states, agrees with the plain network") {
    std::mt19937_64 random(5);
    for (const Cpu cpu : available_cpus()) {
      Engine engine({.hash_mb = 1, .cpu = cpu});
      for (int trial = 0; trial < 20; ++trial) {
        const Board board = canonical(testing::open_board(random, 20 + trial)).board;
        const Line line = engine.search({.board = board, .limits = {.depth = 2}}).best();
        const Network& network = *builtin_weights()->network;
        const Board frontier = board.after(line.pv[0]);
        const Score own = plain_evaluation(network, frontier).score;
        const Score by_child = -plain_evaluation(network, frontier.after(line.pv[1])).score;
        const double blend = std::lerp(by_child, own, knob("own_share") / 32.0) - knob("optimism");
        REQUIRE(-line.score * kDisc == std::floor(blend + 1e-6));
      }
    }
  }

  TEST_CASE("moves that are evaluated together agree with the plain network") {
    std::mt19937_64 random(15);
    const Network& network = *builtin_weights()->network;
    for (const Cpu cpu : available_cpus()) {
      const Kernel& kernel = kernel_for(cpu);
      Team team(1);
      HashTable table(1024, false);
      Worker& worker = team.begin({.table = &table, .network = &network});
      for (int empties = 3; empties < 58; empties += 2) {
        const Board board = testing::open_board(random, empties);
        // Sorting the moves leaves their values in the cache, from where depth 0 takes them.
        kernel.search(worker, board, 2, -kInfinity, kInfinity);
        for (const Move move : Squares(board.legal_moves())) {
          REQUIRE(kernel.search(worker, board.after(move), 0, -kInfinity, kInfinity) ==
                  plain_evaluation(network, board.after(move)).score);
        }
      }
      team.end();
    }
  }

  TEST_CASE("a solve keeps its limit while it looks far ahead to sort its moves") {
    constexpr std::uint64_t kLimit = 20'000;
    std::mt19937_64 random(16);
    for (const int empties : {32, 36, 40}) {
      Team team(1);
      HashTable table(1024, false);
      Worker& worker = team.begin(
          {.table = &table, .network = builtin_weights()->network.get(), .node_limit = kLimit});
      const Board board = testing::open_board(random, empties);
      const Kernel& kernel = kernel_for(Cpu::kAuto);
      const Score guess = floor_to_final(kernel.search(worker, board, 0, -kInfinity, kInfinity));
      kernel.search(worker, board, kProof, guess - kFinalStep, guess);
      CHECK(worker.is_aborted());
      CHECK(worker.nodes < kLimit + 500);
      team.end();
    }
  }

  TEST_CASE("discs that are called stable are the opponent's and never flip") {
    std::mt19937_64 random(6);
    int found = 0;
    for (int trial = 0; trial < 300; ++trial) {
      const Board board = testing::any_board(random, 2 + trial % 20);
      for (const Cpu cpu : available_cpus()) {
        const Bitboard stable = kernel_for(cpu).stable_discs(stable_edges(), board, kSquareCount);
        REQUIRE((stable & ~board.opponent) == 0);
        check_stay_unflipped(random, board, stable);
        found += count(stable);
      }
    }
    CHECK(found > 1000);
  }

  TEST_CASE("a move's price is the sum of its entries in the guide") {
    std::mt19937_64 random(8);
    const auto guide = std::make_unique<Guide>();
    const std::span prices(reinterpret_cast<Price*>(guide.get()), sizeof(Guide));
    std::ranges::generate(prices, [&random] { return static_cast<Price>(random()); });
    for (int trial = 0; trial < 200; ++trial) {
      const Board board = testing::open_board(random, 6 + trial % 25);
      const bool is_played = trial % 2 == 0;
      for (const Move move : Squares(board.legal_moves())) {
        const PriceEntries entries = price_entries(board, move, is_played);
        int sum = 0;
        for (int index = 0; index < entries.size; ++index) {
          sum += prices[entries.offsets[index]];
        }
        for (const Cpu cpu : available_cpus()) {
          REQUIRE(kernel_for(cpu).price_of_move(*guide, board, move, is_played) == sum);
        }
      }
    }
  }

  TEST_CASE("every instruction set solves rightly and visits the same nodes") {
    std::mt19937_64 random(7);
    const Request ending{testing::open_board(random, 10)};
    const std::array requests{ending, Request{testing::open_board(random, 40), {.depth = 7}},
                              Request{testing::open_board(random, 17), {.exact_empties = 17}}};
    Engine portable({.hash_mb = 1, .cpu = Cpu::kPortable});
    CHECK(portable.search(ending).best().score == negamax(ending.board));
    for (const Cpu cpu : available_cpus()) {
      INFO(std::string(cpu_name(cpu)));
      CHECK(perft(kStartBoard, 7, cpu) == 55092);
      Engine engine({.hash_mb = 1, .cpu = cpu});
      for (const Request& request : requests) {
        const Result expected = portable.search(request);
        const Result result = engine.search(request);
        CHECK(result.nodes == expected.nodes);
        CHECK(result.best().score == expected.best().score);
        CHECK(result.best().pv == expected.best().pv);
      }
    }
  }
}

}  // namespace
}  // namespace outflank::kernel
