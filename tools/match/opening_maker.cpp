#include "tools/match/opening_maker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <unordered_set>
#include <vector>

#include "engine/parallel.hpp"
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
  ProgressBar bar("openings", recipe.count);
  std::atomic<std::uint64_t> found = 0;
  StopSource enough;
  const StopCallback on_stop(stop, [&enough] { enough.request_stop(); });
  const auto judge = [&](Engine& engine, int index) {
    if (is_balanced(engine, candidates[index].board, recipe.depth, stop)) {
      candidates[index].balanced = true;
      bar.update(++found);
    }
    if (found >= recipe.count) {
      enough.request_stop();
    }
  };
  for_each_search(static_cast<int>(candidates.size()), {.threads = recipe.threads, .hash_mb = 16},
                  enough.get_token(), judge);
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
