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
    {"midgame_margin", 150, 20},
    // A mistake near the horizon matters less, so the margin loses this much divided by the draft.
    {"shallow_discount", 56, 20},
    // It gains this much for every ten plies of draft above 6, up to a draft of 24.
    {"deep_surcharge", 12, 10},
    // The margin gains this much for every 30 empties above 30, and loses as much below.
    {"opening_surcharge", 12, 12},
    // When the horizon is within this many plies of the end of the game, width matters more than
    // depth.
    {"near_horizon", 8, 2},
    // From there on, ProbCut's margin grows by this much with each ply.
    {"widening", 6, 4},
    // A draft beyond the end of the game adds this much more with each ply.
    {"late_widening", 14, 6},
    // How strongly the margin follows the network's expected error, in per cent of what was fitted.
    {"spread_weight", 125, 15},
    // The margin for giving up a node that looks lost, in 128ths of that for one that looks won.
    {"loss_caution", 190, 20},
    // The margin for a cut by the evaluation alone, in per cent of the usual one, at nodes that are
    // deep enough for a shallow search.
    {"evaluation_caution", 160, 20},
    // That shallow search is tried only if the evaluation is outside the window by this per cent of
    // the margin.
    {"probe_gate", 110, 20},
    // The depth of that shallow search, in per cent of the draft less two.
    {"probe_share", 42, 8},
    // One ply from the horizon, the board's own evaluation makes so many 32nds of its score.
    {"own_share", 12, 3},
    // There the best of the children looks this much too good, since luck helped to choose it.
    {"optimism", 8, 6},
    // A move is searched before the others are evaluated if it looks this far above the window, for
    // each ply of the draft.
    {"sure_lead", 22, 6},
    // The least draft at which a move is first searched less deeply.
    {"reduced_draft", 6, 1},
    // A move that looks this much too weak loses a ply...
    {"first_reduction", 30, 20},
    // ...and from this much on, a second one.
    {"second_reduction", 100, 40},
    // Half the width of the root's first window in the midgame.
    {"aspiration", 70, 16},
    // With a budget, a root move has to beat the best by more than this to take its place.
    {"challenge", 16, 6},
    // A midgame node with at most so many empties is solved, since that takes no longer...
    {"solved_empties", 8, 1},
    // ...if its horizon is within this many plies of the end of the game.
    {"solved_gap", 7, 1},
    // So many plies of draft beyond the end of the game let it be solved one empty sooner.
    {"solved_sooner", 3, 1},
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
