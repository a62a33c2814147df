#include "tools/train/samples.hpp"

#include <cmath>

#include "tools/terminal/progress_bar.hpp"
#include "tools/train/games.hpp"

namespace outflank::train {
namespace {

constexpr int kHeldOutEvery = 100;
constexpr int kLeastSampleEmpties = 5;
// The last empties are mostly solved and seldom evaluated, so only some games give them.
constexpr int kUsualLeastSampleEmpties = 13;
constexpr int kWholeGameEvery = 4;

// TD(lambda): a label is the search's score, corrected by what later searches of the same line
// found, down to the solved ending. More of the future means less bias but more of its mistakes.
constexpr double kLambda = 0.92;

void add_samples(const PlayedGame& game, int least_empties, SamplesByPhase& samples) {
  std::vector<Board> boards{kStartBoard};
  for (const Ply& ply : game) {
    boards.push_back(boards.back().after(ply.move));
  }
  double label = boards.back().final_score() * kernel::kDisc;
  for (auto index = game.size(); index-- > 0 && game[index].searched;) {
    const Ply& ply = game[index];
    label = ply.solved || !ply.best ? ply.score : std::lerp(ply.score, -label, kLambda);
    if (const Board board = boards[index]; board.empties() >= least_empties) {
      samples[kernel::phase_of(board.empties())].push_back(
          {board.player, board.opponent, static_cast<std::int16_t>(std::lround(label))});
    }
  }
}

}  // namespace

Samples load_samples(const std::vector<std::filesystem::path>& folders) {
  const std::vector<std::filesystem::path> files = find_game_files(folders);
  ProgressBar bar("reading games", files.size());
  Samples samples;
  for (const std::filesystem::path& file : files) {
    const std::vector<PlayedGame> games = read_games(file);
    for (std::size_t index = 0; index < games.size(); ++index) {
      const bool held = index % kHeldOutEvery == kHeldOutEvery - 1;
      const bool is_whole = held || index % kWholeGameEvery == 0;
      add_samples(games[index], is_whole ? kLeastSampleEmpties : kUsualLeastSampleEmpties,
                  held ? samples.held_out : samples.training);
    }
    samples.games += games.size();
    bar.advance();
  }
  return samples;
}

}  // namespace outflank::train
