#include "tools/match/opening_maker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <future>
#include <unordered_set>
#include <vector>

#include "engine/engine.hpp"
#include "engine/machine.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/symmetry.hpp"
#include "tools/match/openings.hpp"
#include "tools/terminal/progress_bar.hpp"

namespace outflank::match {
namespace {

constexpr int kOpeningPlies = 8;
constexpr double kBalancedDiscs = 2;
constexpr Move kF5 = 37;

struct Sieve {
  int depth;
  double discs;
};

// Most positions are lopsided, and shallow searches show it at a fraction of the cost.
constexpr std::array<Sieve, 2> kShallowSieves{{{4, 6}, {8, 3}}};

struct Candidate {
  Board board;
  std::string moves;
  bool balanced = false;
};

// One line to each position. All four first moves are symmetric, so f5 stands for them.
std::vector<Candidate> all_candidates() {
  std::vector<Candidate> level{{kStartBoard.after(kF5), move_name(kF5)}};
  for (int ply = 1; ply < kOpeningPlies; ++ply) {
    std::unordered_set<Board, BoardHash> seen;
    std::vector<Candidate> next;
    for (const Candidate& parent : level) {
      for (const Move move : Squares(parent.board.legal_moves())) {
        const Board board = parent.board.after(move);
        if (seen.insert(canonical(board).board).second) {
          next.push_back({board, parent.moves + move_name(move)});
        }
      }
    }
    level = std::move(next);
  }
  return level;
}

bool is_balanced(Engine& engine, Board board, int depth, const StopToken& stop) {
  const auto passes = [&](Sieve sieve) {
    const Result result = engine.search({.board = board, .limits = {.depth = sieve.depth}}, stop);
    return !result.stopped && std::abs(result.best().score) <= sieve.discs;
  };
  return std::ranges::all_of(kShallowSieves,
                             [&](Sieve sieve) { return sieve.depth >= depth || passes(sieve); }) &&
         passes({depth, kBalancedDiscs});
}

// Candidates are taken in order and each is finished, so the first `count` are always the same.
void mark_balanced(std::vector<Candidate>& candidates, const OpeningRecipe& recipe,
                   const StopToken& stop) {
  constexpr double kHashMb = 16;
  check_tables_fit(recipe.threads, kHashMb);
  ProgressBar bar("openings", recipe.count);
  std::atomic<std::size_t> next = 0;
  std::atomic<std::uint64_t> found = 0;
  const auto work = [&] {
    Engine engine({.hash_mb = kHashMb});
    while (found < recipe.count && !stop.stop_requested()) {
      const std::size_t index = next++;
      if (index >= candidates.size()) {
        return;
      }
      if (is_balanced(engine, candidates[index].board, recipe.depth, stop)) {
        candidates[index].balanced = true;
        bar.update(++found);
      }
    }
  };
  std::vector<std::future<void>> workers(recipe.threads);
  std::ranges::generate(workers, [&] { return std::async(std::launch::async, work); });
  std::ranges::for_each(workers, [](std::future<void>& worker) { worker.get(); });
}

}  // namespace

std::string make_openings(const OpeningRecipe& recipe, const StopToken& stop) {
  std::vector<Candidate> candidates = all_candidates();
  shuffle_portably(candidates, recipe.seed);
  mark_balanced(candidates, recipe, stop);

  std::erase_if(candidates, [](const Candidate& candidate) { return !candidate.balanced; });
  candidates.resize(std::min<std::size_t>(candidates.size(), recipe.count));
  std::ranges::sort(candidates, {}, &Candidate::moves);
  std::string text = fmt::format("# outflank match --make-openings {} --depth {} --seed {}\n",
                                 candidates.size(), recipe.depth, recipe.seed);
  for (const Candidate& candidate : candidates) {
    text += candidate.moves + '\n';
  }
  return text;
}

}  // namespace outflank::match
