// `outflank train` and its steps.
#include <fmt/format.h>

#include <iostream>

#include "book/io/atomic_file.hpp"
#include "engine/rules/error.hpp"
#include "tools/cli/search_options.hpp"
#include "tools/commands/commands.hpp"
#include "tools/terminal/interrupt.hpp"
#include "tools/train/fit.hpp"
#include "tools/train/guide_fit.hpp"
#include "tools/train/margins.hpp"
#include "tools/train/recipe.hpp"
#include "tools/train/selfplay.hpp"
#include "tools/train/validation.hpp"

namespace outflank::train {
namespace {

using Path = std::filesystem::path;

constexpr int kMostSelfPlayGames = 100'000'000;
constexpr int kMostShards = 10'000;

struct StepOptions {
  std::vector<Path> folders;
  std::string eval = "trained";
  Path output;
  Path plot;
};

std::shared_ptr<const Weights> weights_named(const std::string& eval) {
  return eval == "trained" ? builtin_weights() : load_weights(eval);
}

void add_folders(cli::Command& command, StepOptions& options) {
  command.option("DIR", options.folders, "Folders of self-play games").value_name("DIR").required();
}

void add_threads(cli::Command& command, int& threads) {
  threads = cli::core_count();
  command.option("--threads", threads, "Threads").range(1, kMaxThreads);
}

void add_output(cli::Command& command, StepOptions& options) {
  command.option("--out", options.output, "The weights file to write")
      .output(cli::Output::kWeights)
      .required();
}

void add_plot(cli::Command& command, StepOptions& options) {
  command.option("--plot", options.plot, "Draw the error by stage of the game in this SVG file")
      .output(cli::Output::kErrorPlot);
}

// Hours of work must not end at a file that cannot be written.
void check_writable(const Path& file) {
  const AtomicFile never_committed(file);
}

int report_stop(const StepOptions& options, const Interrupt& interrupt) {
  fmt::print(stderr, "Stopped; {} was not written.\n", options.output.string());
  return interrupt.exit_status();
}

int save_weights(const std::shared_ptr<const Weights>& weights, const StepOptions& options,
                 const Interrupt& interrupt) {
  if (!weights) {
    return report_stop(options, interrupt);
  }
  replace_file(options.output, weights_file_content(*weights));
  return cli::kDone;
}

void report_errors(const Weights& weights, const GameFiles& files, const StepOptions& options) {
  const Validation validation = validate(weights, files);
  std::cout << validation.games << " games, of which one in a hundred is held out:\n"
            << error_table(validation.errors);
  if (!options.plot.empty()) {
    replace_file(options.plot, error_plot(validation.errors));
  }
}

void add_selfplay_step(cli::Command& train) {
  cli::Command& command = train.subcommand("selfplay", "Play games to learn from; resumable");
  auto& options = command.state<StepOptions>();
  auto& settings = command.state<SelfPlay>();
  command.option("DIR", settings.folder, "The folder for the games").value_name("DIR").required();
  command.option("--games", settings.games, "Games, in all shards together")
      .range(1, kMostSelfPlayGames);
  command.option("--depth", settings.depth, "Plies searched for each move").range(1, kMaxDepth);
  command.option("--exact-empties", settings.exact_empties, "Solve from so many empties")
      .range(0, kMaxDepth);
  command.option("--seed", settings.seed, "Other seeds give other games");
  command.option("--shards", settings.shards, "Machines that share the work").range(1, kMostShards);
  command.option("--shard", settings.shard, "This machine's number").range(1, kMostShards);
  command.option("--eval", options.eval, "Who plays: trained, classic or a weights file");
  add_threads(command, settings.threads);
  command.run([&] {
    if (settings.shard > settings.shards) {
      throw Error(ErrorCode::kBadValue, fmt::format("--shard {} is more than --shards {}",
                                                    settings.shard, settings.shards));
    }
    settings.classic = options.eval == "classic";
    settings.weights = settings.classic ? nullptr : weights_named(options.eval);
    const Interrupt interrupt;
    if (!run_selfplay(settings, interrupt.token())) {
      fmt::print(stderr, "Stopped; the same command goes on from here.\n");
      return interrupt.exit_status();
    }
    return cli::kDone;
  });
}

void add_fit_step(cli::Command& train) {
  cli::Command& command = train.subcommand("fit", "Fit the network to games; resumable");
  auto& options = command.state<StepOptions>();
  auto& settings = command.state<Fit>();
  add_folders(command, options);
  add_output(command, options);
  command.option("--from", options.eval, "Where to start: trained, nothing or a weights file");
  command.option("--epochs", settings.epochs, "Passes over the games").range(0.01, 1000);
  command.option("--pace", settings.pace, "Scales the learning rates").range(0, 2);
  command.option("--seed", settings.seed, "Seeds the shuffling");
  add_threads(command, settings.threads);
  add_plot(command, options);
  command.run([&] {
    check_writable(options.output);
    settings.start = options.eval == "nothing" ? nullptr : weights_named(options.eval);
    settings.checkpoint = checkpoint_beside(options.output);
    const GameFiles files = find_game_files(options.folders);
    std::shared_ptr<const Weights> weights;
    {
      const Interrupt interrupt;
      weights = fit_weights(files, settings, interrupt.token());
      if (const int status = save_weights(weights, options, interrupt); status != cli::kDone) {
        return status;
      }
    }
    std::filesystem::remove(settings.checkpoint);
    report_errors(*weights, files, options);
    return static_cast<int>(cli::kDone);
  });
}

void add_margins_step(cli::Command& train) {
  cli::Command& command = train.subcommand("margins", "Fit ProbCut's margins to the network");
  auto& options = command.state<StepOptions>();
  auto& settings = command.state<MarginFit>();
  add_folders(command, options);
  add_output(command, options);
  command.option("--eval", options.eval, "The network: trained or a weights file");
  command.option("--positions", settings.positions, "Positions to search").range(1, 1e6);
  command.option("--depth", settings.depth, "The deepest midgame search").range(2, 30);
  command.option("--exact-empties", settings.exact_empties, "The largest solve").range(16, 36);
  add_threads(command, settings.threads);
  command.run([&] {
    check_writable(options.output);
    const auto weights = weights_named(options.eval);
    const GameFiles files = find_game_files(options.folders);
    const Interrupt interrupt;
    return save_weights(fit_margins(weights, files, settings, interrupt.token()), options,
                        interrupt);
  });
}

void add_guide_step(cli::Command& train) {
  cli::Command& command =
      train.subcommand("guide", "Fit the prices by which the solver orders moves");
  auto& options = command.state<StepOptions>();
  auto& settings = command.state<TrialSettings>();
  add_folders(command, options);
  command.option("--out", options.output, "The guide to write")
      .output(cli::Output::kGuide)
      .required();
  command.option("--walks", settings.walks, "Lines of proofs to learn from").range(100, 1e8);
  command.option("--seed", settings.seed, "Other seeds give other lines");
  add_threads(command, settings.threads);
  command.run([&] {
    constexpr std::ptrdiff_t kHeldOutEvery = 20;
    check_writable(options.output);
    const GameFiles files = find_game_files(options.folders);
    const Interrupt interrupt;
    std::vector<Trial> trials = make_trials(*builtin_weights(), files, settings, interrupt.token());
    const std::vector<Trial> held_out(trials.end() - std::ssize(trials) / kHeldOutEvery,
                                      trials.end());
    trials.resize(trials.size() - held_out.size());
    const auto guide = fit_guide(std::move(trials), settings.seed, interrupt.token());
    if (!guide) {
      return report_stop(options, interrupt);
    }
    replace_file(options.output, {reinterpret_cast<const char*>(guide.get()), sizeof *guide});
    fmt::print(
        "Held-out nodes, as a multiple of the least possible: {:.3f}, and {:.3f} with the "
        "built-in guide\n",
        waste_of(*guide, held_out), waste_of(kernel::builtin_guide(), held_out));
    return static_cast<int>(cli::kDone);
  });
}

void add_validate_step(cli::Command& train) {
  cli::Command& command = train.subcommand("validate", "Measure the error on held-out games");
  auto& options = command.state<StepOptions>();
  add_folders(command, options);
  command.option("--eval", options.eval, "The network: trained or a weights file");
  add_plot(command, options);
  command.run([&] {
    const auto weights = weights_named(options.eval);
    report_errors(*weights, find_game_files(options.folders), options);
    return cli::kDone;
  });
}

void add_all_steps(cli::Command& train) {
  cli::Command& command = train.subcommand("all", "Make weights from nothing; resumable");
  auto& options = command.state<StepOptions>();
  auto& recipe = command.state<Recipe>();
  command.option("DIR", recipe.folder, "The folder to work in").value_name("DIR").required();
  add_output(command, options);
  command.option("--scale", recipe.scale, "Multiplies the number of games").range(0, 100);
  command.option("--seed", recipe.seed, "Other seeds give other games");
  add_threads(command, recipe.threads);
  command.run([&] {
    std::filesystem::create_directories(recipe.folder);
    check_writable(options.output);
    const Interrupt interrupt;
    return save_weights(run_recipe(recipe, interrupt.token()), options, interrupt);
  });
}

}  // namespace
}  // namespace outflank::train

void outflank::add_train_command(cli::Command& program) {
  cli::Command& command = program.subcommand("train", "Make the evaluation's weights by self-play");
  train::add_all_steps(command);
  train::add_selfplay_step(command);
  train::add_fit_step(command);
  train::add_margins_step(command);
  train::add_validate_step(command);
  train::add_guide_step(command);
}
