// The constants of the search that are found by trial, in one table.
//
// A normal build compiles them in. One made with -DOUTFLANK_TUNING=ON reads changes from the
// environment, as in OUTFLANK_KNOBS="midgame_margin=140 reply_price=6".
// tools/dev/benchmarks/tune.py tunes them in that way.
#pragma once

#include <array>
#include <string_view>

namespace outflank::kernel {

struct Knob {
  std::string_view name;
  int value;
  int step;  // A change that a match could notice, and the least value.
};

// Scores are in 32nds of a disc.
inline constexpr auto kKnobs = std::to_array<Knob>({
    // ProbCut's margin in the midgame, in hundredths of a standard deviation.
    {"midgame_margin", 130, 20},
    // When the horizon is within this many plies of the end of the game, width matters more than
    // depth.
    {"near_horizon", 12, 2},
    // From there on, ProbCut's margin grows by this much with each ply.
    {"widening", 20, 6},
    // The margin for a cut by the evaluation alone, in per cent of the usual one, at nodes that are
    // deep enough for a shallow search.
    {"evaluation_caution", 130, 20},
    // That shallow search is tried only if the evaluation is outside the window by this per cent of
    // the margin.
    {"probe_gate", 50, 20},
    // The depth of that shallow search, in per cent of the draft less two.
    {"probe_share", 34, 8},
    // One ply from the horizon, the board's own evaluation makes so many 32nds of its score.
    {"own_share", 10, 3},
    // There the best of the children looks this much too good, since luck helped to choose it.
    {"optimism", 12, 6},
    // A move is searched before the others are evaluated if it looks this far above the window, for
    // each ply of the draft.
    {"sure_lead", 14, 6},
    // The least draft at which a move is first searched less deeply.
    {"reduced_draft", 3, 1},
    // A move that looks this much too weak loses a second ply.
    {"second_reduction", 128, 40},
    // What each of the opponent's replies takes from a move's merit in the midgame.
    {"reply_price", 8, 4},
    // Above this draft, shallow searches order the moves.
    {"ordering_draft", 9, 2},
    // A move that looks this much worse than the best gets only a bound from its shallow search.
    {"ordered_span", 256, 64},
    // Where the best move looks this far below or above the window, the order hardly matters.
    {"sure_to_fail", 320, 80},
    {"sure_to_cut", 512, 128},
    // With a budget, deepening gives way to selective solves this many plies from the end.
    {"unsearched_empties", 6, 2},
});

// A name that is not in the table does not compile.
struct KnobName {
  consteval KnobName(const char* name) {  // NOLINT(google-explicit-constructor)
    while (kKnobs[index].name != name) {
      ++index;
    }
  }

  std::size_t index = 0;
};

#ifdef OUTFLANK_TUNING
extern const std::array<int, kKnobs.size()> kTunedValues;

inline int knob(KnobName name) {
  return kTunedValues[name.index];
}
#else
constexpr int knob(KnobName name) {
  return kKnobs[name.index].value;
}
#endif

}  // namespace outflank::kernel
