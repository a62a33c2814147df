// `outflank bench`: fixed work on one thread, whose node count is the search's signature.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iostream>

#include "book/move_list.hpp"
#include "engine/notation.hpp"
#include "tools/cli/search_options.hpp"
#include "tools/commands.hpp"
#include "tools/terminal/result_words.hpp"

namespace outflank {
namespace {

struct BenchCase {
  std::string_view moves;  // From the engine's games against itself.
  int depth;               // kMaxDepth solves it.
};

constexpr auto kBenchCases = std::to_array<BenchCase>({
    {"f5d6c3d3c4f4f6f3e3b4c5c6", 10},
});

int run_bench(const cli::SearchOptions& options) {
  const EngineConfig config = options.engine_config();
  Engine engine(config);
  Request request = options.query().request;
  std::uint64_t nodes = 0;
  double seconds = 0;
  std::cout << "instruction set: " << cpu_name(config.cpu) << '\n';
  for (const BenchCase& work : kBenchCases) {
    request.board = parse_move_list(work.moves).position().board;
    request.limits.depth = work.depth;
    const Result result = engine.search(request);
    const Line& best = result.best();
    std::cout << fmt::format("{} empties  {} {:>6}  {:<18} {:>10} nodes {:>7.3f} s\n",
                             request.board.empties(), move_name(best.pv.front()), score_text(best),
                             certainty_text(best), result.nodes, result.seconds)
              << std::flush;
    nodes += result.nodes;
    seconds += result.seconds;
  }
  std::cout << fmt::format("{} nodes, {:.0f} nodes/s\n", nodes,
                           static_cast<double>(nodes) / std::max(seconds, 1e-6));
  return cli::kDone;
}

}  // namespace

void add_bench_command(cli::Command& program) {
  cli::Command& command = program.subcommand("bench", "Time fixed searches on one thread");
  auto& options = command.state<cli::SearchOptions>();
  cli::add_cpu_option(command, options.cpu);
  cli::add_eval_option(command, options.eval);
  command.run([&options] { return run_bench(options); });
}

}  // namespace outflank
