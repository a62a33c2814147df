// Every instruction set that this machine has, against plain code. Quick enough for an emulator.
#include "engine/kernel/kernel.hpp"

#include <numeric>

#include "engine/engine.hpp"
#include "engine/negamax.hpp"
#include "engine/symmetry.hpp"
#include "tests/engine/support.hpp"

namespace outflank::kernel {
namespace {

int plain_pattern_row(Board board, int view, int pattern) {
  const std::string_view cells = kPatterns[pattern];
  int row = kMiddleRow[pattern];
  int power = 1;
  for (std::size_t cell = 0; cell < cells.size(); cell += 2, power *= 3) {
    int x = cells[cell] - 'a';
    int y = cells[cell + 1] - '1';
    for (int turn = 0; turn < view; ++turn) {
      x = 7 - std::exchange(y, x);
    }
    row += contains(board.player, 8 * y + x) ? power : 0;
    row -= contains(board.opponent, 8 * y + x) ? power : 0;
  }
  return row;
}

Score plain_evaluation(const Weights& weights, Board board) {
  if (board.is_over()) {
    return board.final_score() * kDisc;
  }
  std::vector<int> inputs;
  for (int view = 0; view < kViews; ++view) {
    std::vector rows{kFirstEmptiesRow + board.empties()};
    for (int pattern = 0; pattern < kPatternCount; ++pattern) {
      rows.push_back(plain_pattern_row(board, view, pattern));
    }
    rows.push_back(mobility_row(board.legal_moves(), board.passed().legal_moves()));
    for (int column = 0; column < kRowWidth; ++column) {
      int sum = 0;
      for (const int row : rows) {
        sum = std::clamp(sum + weights.rows[row].value[column], -128, 127);
      }
      inputs.push_back(std::max(sum, 0));
    }
  }
  const Head& head = weights.heads[phase_of(board.empties())];
  int output = head.output_bias;
  for (int unit = 0; unit < kHidden; ++unit) {
    const int sum = std::inner_product(inputs.begin(), inputs.end(),
                                       head.hidden_weights[unit].begin(), head.hidden_bias[unit]);
    output += static_cast<int>(static_cast<float>(std::max(sum, 0)) * head.output_weights[unit]);
  }
  return std::clamp(output >> 8, -kMaxScore + 1, kMaxScore - 1);
}

// Weights at the ends of their ranges, where vector arithmetic would overflow.
std::shared_ptr<const Weights> extreme_weights(std::mt19937_64& random) {
  const std::shared_ptr<Weights> weights = zero_weights();
  for (int row = 0; row < kRowCount; ++row) {
    weights->rows[row].value.fill(static_cast<std::int8_t>(random() % 4 == 0 ? -128 : 127));
  }
  for (Head& head : weights->heads) {
    for (int unit = 0; unit < kHidden; ++unit) {
      head.hidden_weights[unit].fill(unit % 4 == 0 ? -kMaxHiddenWeight : kMaxHiddenWeight);
      head.output_weights[unit] = static_cast<float>(unit - 8) / 100;
    }
  }
  return weights;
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

  TEST_CASE("the evaluation agrees with the plain network") {
    std::mt19937_64 random(4);
    for (const auto& weights : {builtin_weights(), extreme_weights(random)}) {
      for (int trial = 0; trial < 122; ++trial) {
        const Board board = testing::any_board(random, trial % 61);
        const Score expected = plain_evaluation(*weights, board);
        for (const Cpu cpu : available_cpus()) {
          INFO(std::string(cpu_name(cpu)));
          REQUIRE(kernel_for(cpu).evaluate(*weights, board) == expected);
        }
      }
    }
  }

  TEST_CASE("a search of one ply, which updates its indices, agrees with the plain network") {
    std::mt19937_64 random(5);
    for (const Cpu cpu : available_cpus()) {
      Engine engine({.hash_mb = 1, .cpu = cpu});
      for (int trial = 0; trial < 20; ++trial) {
        const Board board = canonical(testing::open_board(random, 20 + trial)).board;
        const Line line = engine.search({.board = board, .limits = {.depth = 2}}).best();
        const testing::LineEnd end = testing::replay(board, line);
        REQUIRE(line.score * kDisc == end.sign * plain_evaluation(*builtin_weights(), end.board));
      }
    }
  }

  TEST_CASE("discs that are called stable are the opponent's and never flip") {
    std::mt19937_64 random(6);
    int found = 0;
    for (int trial = 0; trial < 300; ++trial) {
      const Board board = testing::any_board(random, 2 + trial % 20);
      for (const Cpu cpu : available_cpus()) {
        const Bitboard stable = kernel_for(cpu).stable_discs(stable_edges(), board);
        REQUIRE((stable & ~board.opponent) == 0);
        check_stay_unflipped(random, board, stable);
        found += count(stable);
      }
    }
    CHECK(found > 1000);
  }

  TEST_CASE("every instruction set solves rightly and visits the same nodes") {
    std::mt19937_64 random(7);
    const Request ending{testing::open_board(random, 10)};
    const std::array requests{ending, Request{testing::open_board(random, 40), {.depth = 7}},
                              Request{testing::open_board(random, 15), {.exact_empties = 15}}};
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
