#include "tools/train/samples.hpp"

#include <algorithm>
#include <cmath>

#include "book/games/formats/selfplay.hpp"
#include "engine/kernel/score.hpp"
#include "engine/rules/error.hpp"

namespace outflank::train {
namespace {

constexpr int kHeldOutEvery = 100;
// The last empties are mostly solved and seldom evaluated, so only some games give them.
constexpr int kUsualLeastSampleEmpties = 9;
constexpr int kWholeGameEvery = 4;

// TD(lambda): a label is the search's score, blended with the label of the next position, and so on
// down to the solved ending. A larger lambda gives later positions more weight. That lessens the
// bias, but lets in more noise from the mistakes made there.
constexpr double kLambda = 0.88;

void add_samples(const SelfPlayGame& game, int least_empties, std::vector<Sample>& samples) {
  std::vector<Board> boards{kStartBoard};
  boards.reserve(game.size() + 1);
  for (const Ply& ply : game) {
    boards.push_back(boards.back().after(ply.move));
  }
  double label = boards.back().final_score() * kernel::kDisc;
  for (auto index = game.size(); index-- > 0 && game[index].searched;) {
    const Ply& ply = game[index];
    label = ply.solved || !ply.best ? ply.score : std::lerp(ply.score, -label, kLambda);
    if (const Board board = boards[index]; board.empties() >= least_empties) {
      samples.push_back(
          {board.player, board.opponent, static_cast<std::int16_t>(std::lround(label))});
    }
  }
}

}  // namespace

GameFiles find_game_files(const std::vector<std::filesystem::path>& folders) {
  GameFiles files;
  for (const std::filesystem::path& folder : folders) {
    const std::size_t before = files.size();
    std::error_code error;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, error)) {
      if (entry.path().extension() == ".games") {
        files.push_back(entry.path());
      }
    }
    if (files.size() == before) {
      throw Error(ErrorCode::kBadFile,
                  folder.string() + ": " + (error ? error.message() : "holds no .games file"));
    }
  }
  std::ranges::sort(files);
  return files;
}

Samples read_samples(const std::filesystem::path& file) {
  Samples samples;
  for (const SelfPlayGame& game : read_games(file)) {
    const bool held = samples.games % kHeldOutEvery == kHeldOutEvery - 1;
    const bool is_whole = held || samples.games % kWholeGameEvery == 0;
    add_samples(game, is_whole ? 1 : kUsualLeastSampleEmpties,
                held ? samples.held_out : samples.training);
    ++samples.games;
  }
  return samples;
}

}  // namespace outflank::train
