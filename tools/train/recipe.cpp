#include "tools/train/recipe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iostream>

#include "book/io/atomic_file.hpp"
#include "engine/network/network.hpp"
#include "tools/train/fit.hpp"
#include "tools/train/margins.hpp"
#include "tools/train/selfplay.hpp"
#include "tools/train/validation.hpp"

namespace outflank::train {
namespace {

struct Generation {
  int games;  // With none, it only fits the games before it again.
  int depth;
  int exact_empties;
  int generations_fitted;  // The newest so many.
  double epochs;
  double pace;
};

// Many shallow games teach the rare patterns; deeper ones then correct the common ones. After that,
// games of depth 3 teach the most for their time. A slow pass over deeper games ends the run.
constexpr std::array kGenerations{
    Generation{20'000, 2, 10, 1, 2, 1},      Generation{60'000, 2, 10, 1, 2, 1},
    Generation{400'000, 2, 10, 1, 2, 0.7},   Generation{1'000'000, 2, 10, 2, 2, 0.7},
    Generation{200'000, 4, 12, 1, 2, 0.5},   Generation{180'000, 6, 14, 1, 6, 0.5},
    Generation{740'000, 4, 12, 2, 4, 0.5},   Generation{120'000, 6, 13, 3, 5, 0.35},
    Generation{850'000, 3, 11, 1, 1, 1},     Generation{1'800'000, 3, 11, 1, 1.2, 0.4},
    Generation{3'200'000, 3, 11, 2, 1, 0.4}, Generation{1'500'000, 4, 12, 2, 1, 0.3},
    Generation{0, 0, 0, 1, 1, 0.1},
};
// Each generation of each run has a seed of its own.
constexpr std::uint64_t kSeedsInRun = 16;
static_assert(kGenerations.size() <= kSeedsInRun);
constexpr int kLeastGenerationGames = 200;

// Self-play searches so little that rough margins serve it. The last weights get better ones.
constexpr MarginFit kLastMarginFit{.positions = 5000, .depth = 14, .exact_empties = 22};

MarginFit margin_settings(const Recipe& recipe, bool is_last) {
  MarginFit settings = is_last ? kLastMarginFit : MarginFit{};
  settings.threads = recipe.threads;
  settings.positions = std::clamp(static_cast<int>(settings.positions * recipe.scale),
                                  kernel::kStages, settings.positions);
  return settings;
}

}  // namespace

std::shared_ptr<const Weights> run_recipe(const Recipe& recipe, const StopToken& stop) {
  std::shared_ptr<const Weights> weights;
  std::vector<std::filesystem::path> folders;  // Those that hold games.
  for (std::size_t number = 1; number <= kGenerations.size(); ++number) {
    const Generation& generation = kGenerations[number - 1];
    const int games = std::max(static_cast<int>(generation.games * recipe.scale),
                               std::min(generation.games, kLeastGenerationGames));
    const std::filesystem::path folder =
        recipe.folder / fmt::format("generation{}-seed{}-{}games", number, recipe.seed, games);
    if (games > 0) {
      folders.push_back(folder);
    }
    const std::filesystem::path weights_file = folder / "weights.bin";
    if (std::filesystem::exists(weights_file)) {
      weights = load_weights(weights_file);
      continue;
    }

    const SelfPlay selfplay{.folder = folder,
                            .games = games,
                            .depth = generation.depth,
                            .exact_empties = generation.exact_empties,
                            .seed = recipe.seed * kSeedsInRun + number,
                            .threads = recipe.threads,
                            .classic = !weights,
                            .weights = weights};
    if (!run_selfplay(selfplay, stop)) {
      return nullptr;
    }
    const GameFiles files =
        find_game_files({folders.end() - generation.generations_fitted, folders.end()});
    const Fit fit{.epochs = generation.epochs,
                  .pace = generation.pace,
                  .seed = selfplay.seed,
                  .threads = recipe.threads,
                  .start = weights,
                  .checkpoint = checkpoint_beside(weights_file)};
    weights = fit_weights(files, fit, stop);
    if (weights) {
      weights =
          fit_margins(weights, files, margin_settings(recipe, number == kGenerations.size()), stop);
    }
    if (!weights) {
      return nullptr;
    }
    replace_file(weights_file, weights_file_content(*weights));
    std::filesystem::remove(fit.checkpoint);
    std::cout << fmt::format("generation {} of {}\n{}\n", number, kGenerations.size(),
                             error_table(validate(*weights, files).errors))
              << std::flush;
  }
  return weights;
}

}  // namespace outflank::train
