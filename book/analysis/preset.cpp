#include "book/analysis/preset.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "book/io/text.hpp"
#include "engine/rules/error.hpp"

namespace outflank {
namespace presets {
namespace {

constexpr int kLastEarlyMove = 40;
constexpr int kFewMoves = 4;    // Up to here, a stage searches its deepest.
constexpr int kManyMoves = 13;  // From here, its shallowest.

// Nothing that it counts is on an edge, but for the corners.
constexpr ClassicWeights mobility_and_corners() {
  ClassicWeights weights = kNoClassicTerms;
  weights.mobility = ClassicWeights{}.mobility;
  weights.corners = ClassicWeights{}.corners;
  weights.x_squares = ClassicWeights{}.x_squares;
  return weights;
}

// Leaves out the frontier and the edge patterns, which cost the most and matter least late on.
constexpr ClassicWeights cheap_terms() {
  ClassicWeights weights = mobility_and_corners();
  weights.open_corners = ClassicWeights{}.open_corners;
  weights.stable_discs = ClassicWeights{}.stable_discs;
  return weights;
}

constexpr PresetStage kVic20Stage{2, 2, mobility_and_corners()};

// clang-format off
constexpr std::array<Preset, 7> kPresets{{
  // name     book  early        late                   asked  wld  exact
  {"vic20",    8,   kVic20Stage, kVic20Stage,           0,     0,   0},
  {"nascom",   0,   {1, 6},      {1, 6},                4,     0,   0,  Ordering::kRootOnly},
  {"pocket-0", 0,   {1, 1},      {1, 1},                0,     4,   4},
  {"pocket-1", 4,   {2, 2},      {2, 2},                0,     8,   6},
  {"pocket-2", 8,   {3, 3},      {3, 3},                0,     11,  8},
  {"pocket-3", 8,   {4, 4},      {4, 4},                0,     13,  10},
  {"morita",   0,   {3, 6},      {5, 9, cheap_terms()}, 0,     13,  11},
}};
// clang-format on

int move_number(Board board) {
  return kStartBoard.empties() - board.empties() + 1;
}

// Fewer moves buy more plies, so that every move takes about as long.
int depth_by_mobility(const PresetStage& stage, Board board) {
  const int spare = kManyMoves - std::clamp(count(board.legal_moves()), kFewMoves, kManyMoves);
  const int span = kManyMoves - kFewMoves;
  return stage.min_depth + (spare * (stage.max_depth - stage.min_depth) + span / 2) / span;
}

}  // namespace
}  // namespace presets

bool Preset::uses_book(Board board) const {
  return book_moves > 0 && presets::move_number(board) <= book_moves;
}

Request Preset::schedule(Request request) const {
  const PresetStage& stage =
      presets::move_number(request.board) <= presets::kLastEarlyMove ? early : late;
  Limits& limits = request.limits;
  const int asked = limits.depth.value_or(limits.level.value_or(default_depth));
  limits.depth = default_depth != 0 ? std::clamp(asked, stage.min_depth, stage.max_depth)
                                    : presets::depth_by_mobility(stage, request.board);
  limits.level.reset();
  limits.window.reset();
  limits.wld_empties = wld_empties;
  limits.exact_empties = exact_empties;
  request.classic = stage.weights;
  request.ordering = ordering.value_or(request.ordering);
  request.keep_table = false;  // An earlier, deeper search would see past the schedule.
  return request;
}

std::vector<std::string> preset_names() {
  std::vector<std::string> names;
  names.reserve(presets::kPresets.size());
  for (const Preset& preset : presets::kPresets) {
    names.emplace_back(preset.name);
  }
  return names;
}

const Preset& find_preset(std::string_view name) {
  const std::string wanted = lower_case(name);
  for (const Preset& preset : presets::kPresets) {
    if (preset.name == wanted) {
      return preset;
    }
  }
  throw Error(ErrorCode::kBadValue, fmt::format("there is no preset {}; presets: {}", excerpt(name),
                                                fmt::join(preset_names(), " ")));
}

}  // namespace outflank
