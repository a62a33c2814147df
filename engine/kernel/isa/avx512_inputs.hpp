// What inputs_by_table.hpp does, in AVX-512 and with no tables.
//
// A vector holds the board, with a byte for each square. One instruction gathers four squares for
// each of 16 states, and a second adds them to the states, each times its digit.
#pragma once

#include <immintrin.h>

#include "engine/kernel/isa/blocks.hpp"
#include "engine/network/network.hpp"

namespace outflank::kernel::avx512 {

struct alignas(64) Inputs {
  static constexpr int kStates = kPatternCount * kTurns;

  std::array<std::uint32_t, kStates> offsets;  // How many bytes into the rows each state's row is.
};

// What a square's byte is if the square is the mover's, and what is added if it is the opponent's.
struct Spelling {
  bool of_moves;  // Otherwise of discs.
  int own;
  int other;
};

// A digit has to fit a byte too. So the discs are spelled a second time, for the high digits.
enum SpellingName : std::uint8_t { kLowDiscs, kHighDiscs, kMoveBits, kMoveCounts };
inline constexpr auto kSpellings =
    std::to_array<Spelling>({{false, 1, -1}, {false, 81, -81}, {true, 1, 64}, {true, 1, 16}});

inline constexpr int kStatesInVector = 16;
inline constexpr int kSquaresInGather = 4;  // For each state.

struct Gather {
  alignas(64) std::array<std::uint8_t, kStatesInVector * kSquaresInGather> squares;
  std::array<std::uint8_t, kStatesInVector * kSquaresInGather> digits;
};

// How one vector of states is worked out.
struct GatherPlan {
  static constexpr int kMostGathers = 4;

  alignas(64) std::array<std::int32_t, kStatesInVector> zero_rows;
  std::array<std::array<Gather, kMostGathers>, kSpellings.size()> gathers;
  std::array<int, kSpellings.size()> counts;
};

constexpr SpellingName spelling_for(const Pattern& pattern, int place) {
  if (pattern.reading == Reading::kDiscs) {
    return place < kSquaresInGather ? kLowDiscs : kHighDiscs;
  }
  return pattern.reading == Reading::kMoves ? kMoveBits : kMoveCounts;
}

static_assert(std::ranges::all_of(kPatterns, [](const Pattern& pattern) {
  const Spelling last = kSpellings[spelling_for(pattern, pattern.size() - 1)];
  return pattern.digit(pattern.size() - 1) / last.own <= UINT8_MAX &&
         (!last.of_moves || last.other == pattern.digit(pattern.size()));
}));

inline constexpr auto kGatherPlans = [] {
  std::array<GatherPlan, Inputs::kStates / kStatesInVector> plans{};
  for (int state = 0; state < Inputs::kStates; ++state) {
    const Pattern& pattern = kPatterns[state / kTurns];
    GatherPlan& plan = plans[state / kStatesInVector];
    const int lane = state % kStatesInVector;
    plan.zero_rows[lane] = kZeroRow[state / kTurns];
    std::array<int, kSpellings.size()> gathered{};
    for (int place = 0; place < pattern.size(); ++place) {
      const SpellingName name = spelling_for(pattern, place);
      const int number = gathered[name] / kSquaresInGather;
      const int byte = lane * kSquaresInGather + gathered[name]++ % kSquaresInGather;
      Gather& gather = plan.gathers[name][number];
      gather.squares[byte] =
          static_cast<std::uint8_t>(turned(pattern.square(place), state % kTurns));
      gather.digits[byte] = static_cast<std::uint8_t>(pattern.digit(place) / kSpellings[name].own);
      plan.counts[name] = std::max(plan.counts[name], number + 1);
    }
  }
  return plans;
}();

[[gnu::always_inline]] inline __m512i spell(Spelling spelling, Board board, Mobility mobility) {
  const __m512i own = _mm512_maskz_mov_epi8(spelling.of_moves ? mobility.moves : board.player,
                                            _mm512_set1_epi8(static_cast<char>(spelling.own)));
  return _mm512_mask_add_epi8(own, spelling.of_moves ? mobility.replies : board.opponent, own,
                              _mm512_set1_epi8(static_cast<char>(spelling.other)));
}

[[gnu::always_inline]] inline void read_inputs(Board board, Mobility mobility, Inputs& inputs) {
#pragma GCC unroll 4
  for (std::size_t part = 0; part < kGatherPlans.size(); ++part) {
    const GatherPlan& plan = kGatherPlans[part];
    __m512i rows = _mm512_load_si512(&plan.zero_rows);
#pragma GCC unroll 4
    for (std::size_t name = 0; name < kSpellings.size(); ++name) {
      const __m512i squares = spell(kSpellings[name], board, mobility);
#pragma GCC unroll 4
      for (int number = 0; number < GatherPlan::kMostGathers; ++number) {
        if (number < plan.counts[name]) {
          const Gather& gather = plan.gathers[name][number];
          rows = _mm512_dpbusd_epi32(
              rows, _mm512_load_si512(&gather.digits),
              _mm512_permutexvar_epi8(_mm512_load_si512(&gather.squares), squares));
        }
      }
    }
    _mm512_store_si512(&inputs.offsets[part * kStatesInVector],
                       _mm512_slli_epi32(rows, std::countr_zero(sizeof(RowPair))));
  }
}

class InputReader {
 public:
  InputReader(const StateTables& /*tables*/, Board board) : board_(board) {}

  [[gnu::always_inline]] void read(Mobility mobility, Inputs& inputs) const {
    read_inputs(board_, mobility, inputs);
  }

  [[gnu::always_inline]] void read_after(Move move, Bitboard flipped, Mobility mobility,
                                         Inputs& inputs) const {
    read_inputs(board_.after(move, flipped), mobility, inputs);
  }

 private:
  Board board_;
};

}  // namespace outflank::kernel::avx512
