// `outflank bench`: fixed work on one thread, whose node count is the search's signature.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iostream>

#include "book/games/move_list.hpp"
#include "engine/rules/notation.hpp"
#include "tools/cli/search_options.hpp"
#include "tools/commands/commands.hpp"
#include "tools/commands/result_words.hpp"

namespace outflank {
namespace {

struct BenchCase {
  std::string_view moves;  // From the engine's games against itself.
  int depth;               // kMaxDepth solves it.
};

constexpr auto kBenchCases = std::to_array<BenchCase>({
    {"c4c5e6f5b6c3e3d3f4b3", 20},
    {"f5f6f7f4f3g4h3d6d3e3c6c5e6g3f2c3", 20},
    {"f5f4g3g6d3c5d6f3g4e3e6c3f2f6e2g5h5h3c2d1c4e1", 20},
    {"e6f4d3c4f5d6c5c6f3f6e7f7g5f8c3g6d7e3h6e8c8e2d8b8c7b4b5b3", 20},
    {"d3c3b3c5c6d6c4b6e6e3d7b4c7d2a3b5a6c8f2e8d8a5a4f3f4f6f5g6g5h4c2g3h3c1f7e7f8g8e1", kMaxDepth},
    {"f5f4e3f2c4f6e2d3c3e1f3e6g5g3g4d6d2h3h4h5e7c6c5d7d8c8b8c7f7c1d1b6b5a5h6g6h2b3a6e8f8",
     kMaxDepth},
    {"d3c3f5e3c2f4f3d2c1f2f1e1d1e6f6g5e2d6g4e7c4h3c7c6d7c5h5d8h6g3g6h4h2b4a4b3a3c8f7g2e8b2",
     kMaxDepth},
});

int run_bench(const SearchOptions& options) {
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
  auto& options = command.state<SearchOptions>();
  cli::add_search_option(command, options, "cpu");
  cli::add_search_option(command, options, "eval");
  command.run([&options] { return run_bench(options); });
}

}  // namespace outflank
