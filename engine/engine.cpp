#include "engine/engine.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>

#include "engine/kernel/team.hpp"
#include "engine/machine.hpp"
#include "engine/network/version1.hpp"
#include "engine/root_search.hpp"
#include "engine/rules/error.hpp"
#include "engine/time_budget.hpp"

namespace outflank {
namespace {

using kernel::SteadyTime;
using Seconds = std::chrono::duration<double>;

constexpr std::chrono::seconds kProgressInterval{1};
constexpr double kLongestSearchSeconds = 1e9;  // Beyond this the clock's ticks would overflow.
constexpr int kForcedMoveDepth = 4;

std::size_t table_bytes(double megabytes) {
  if (!(megabytes >= 0)) {
    throw Error(ErrorCode::kBadValue, "the hash size must not be negative");
  }
  check_tables_fit(1, megabytes);  // So the bytes fit a size_t, even one of 32 bits.
  return static_cast<std::size_t>(megabytes * (1 << 20));
}

// How much of the table a search should use. The first touch of a page of memory is slow, so a
// small search keeps to the start of a large table. The sizes are generous guesses. They are powers
// of two, so that a table that is kept between searches seldom has to grow.
std::size_t useful_table_bytes(const Request& request, Round last, double thread_seconds) {
  constexpr double kKeptBits = 26;   // With room for the searches to come.
  constexpr double kLeastBits = 21;  // One huge page.
  constexpr double kMostBits = std::numeric_limits<std::size_t>::digits - 1;
  const double midgame_bits = request.classic ? 12 + 1.5 * last.draft : 12 + 0.5 * last.draft;
  const int empties = request.board.empties();
  const double solve_bits = std::min(2 * empties - 19, 5 + empties);
  const double plan_bits = (kernel::reaches_end(last.draft) ? solve_bits : midgame_bits) +
                           std::log2(std::max(request.multipv, 1)) / 2;
  const double node_bits =
      4 + std::log2(1 + static_cast<double>(request.limits.nodes.value_or(UINT64_MAX)));
  // A very quick move has no time to touch much memory, so even a kept table may be smaller.
  const double time_bits = std::log2(std::max(64e6 * thread_seconds, 1.0));
  const double bits = std::min(
      std::max(std::min(plan_bits, node_bits), request.keep_table ? kKeptBits : 0), time_bits);
  return std::size_t{1} << static_cast<int>(std::clamp(std::ceil(bits), kLeastBits, kMostBits));
}

// The last empties are solved without a look at the limit, so the search has to stop a little
// early.
std::uint64_t node_limit(const Limits& limits) {
  return limits.nodes ? *limits.nodes - std::min<std::uint64_t>(*limits.nodes / 8, 512)
                      : UINT64_MAX;
}

// Empty if the hot path's own network evaluates.
kernel::PlainEvaluation plain_evaluation_for(const Request& request, const Weights& weights) {
  if (request.classic) {
    return [&request](Board board) {
      return static_cast<kernel::Score>(classic_score(board, *request.classic) * kernel::kDisc);
    };
  }
  if (weights.version1) {
    return [&weights](Board board) { return weights.version1->evaluate(board); };
  }
  return {};
}

Result finished_game(Board board) {
  const int score = board.final_score();
  return {.lines = {{{}, static_cast<double>(score), ScoreKind::kExact, 0, 100}},
          .nodes = 1,
          .leaves = 1,
          .lower_bound = score,
          .upper_bound = score};
}

}  // namespace

struct Engine::Parts {
  explicit Parts(const EngineConfig& config)
      : kernel(kernel::kernel_for(config.cpu)),
        weights(config.weights ? config.weights : builtin_weights()),
        probcut(*weights),
        team(std::clamp(config.threads, 1, kMaxThreads)),
        table(table_bytes(config.hash_mb), team.size() > 1) {}

  // Boards are searched in their canonical orientation, so that mirror images get the same answer.
  // While a table is kept, boards are turned as its first one was; otherwise its entries would not
  // match.
  void prepare_table(const Request& request) {
    if (request.keep_table && may_keep_table && request.classic == table_classic) {
      table.grow_older();
      return;
    }
    table.clear();
    may_keep_table = true;
    ++epoch;
    table_classic = request.classic;
    orientation = canonical(request.board).symmetry;
  }

  const kernel::Kernel& kernel;
  std::shared_ptr<const Weights> weights;
  kernel::ProbCut probcut;
  kernel::Team team;
  kernel::HashTable table;
  SpeedMeter speed;
  bool may_keep_table = false;
  std::uint32_t epoch = 0;
  std::optional<ClassicWeights> table_classic;  // The evaluation that the table's scores are from.
  Symmetry orientation = 0;
};

Engine::Engine(const EngineConfig& config) : parts_(std::make_unique<Parts>(config)) {}

Engine::~Engine() = default;

void Engine::forget() {
  parts_->may_keep_table = false;
}

Result Engine::search(const Request& request, const StopToken& stop, const ProgressFn& progress) {
  if (request.board.is_over()) {
    return finished_game(request.board);
  }
  const SteadyTime start = std::chrono::steady_clock::now();
  const auto elapsed = [start] {
    return Seconds(std::chrono::steady_clock::now() - start).count();
  };
  Parts& parts = *parts_;
  parts.prepare_table(request);

  const Board board = transform(request.board, parts.orientation);
  const Bitboard legal = board.legal_moves();
  const Bitboard chosen = legal & transform_squares(request.root_moves, parts.orientation);
  Limits limits = request.limits;
  if (limits.clock && count(legal) <= 1 && !limits.window && limits.depth != 0) {
    limits = {.depth = kForcedMoveDepth, .clock = limits.clock, .deadline = limits.deadline};
  }
  const int threads =
      request.threads > 0 ? std::min(request.threads, parts.team.size()) : parts.team.size();
  const TimeBudget budget(limits, board.empties(), parts.speed.solving_speed() * threads);
  const std::vector<Round> plan =
      make_plan(limits, board.empties(), !request.classic, budget.has_time_to_solve());
  parts.table.grow_to(useful_table_bytes(request, plan.back(), budget.hard_limit() * threads));

  const kernel::PlainEvaluation plain = plain_evaluation_for(request, *parts.weights);
  std::function<void(SteadyTime)> heartbeat;
  kernel::Worker& worker = parts.team.begin({
      .table = &parts.table,
      .network = parts.weights->network.get(),
      .plain = plain ? &plain : nullptr,
      .probcut = request.classic ? nullptr : &parts.probcut,
      .threads = threads,
      .epoch = parts.epoch,
      .node_limit = node_limit(limits),
      .deadline = start + std::chrono::duration_cast<SteadyTime::duration>(
                              Seconds(std::clamp(budget.hard_limit(), 0.0, kLongestSearchSeconds))),
      .heartbeat = progress ? &heartbeat : nullptr,
  });
  const StopCallback on_stop(stop, [&parts] { parts.team.stop(); });
  RootSearch root(parts.kernel, worker, board, chosen != 0 ? chosen : legal,
                  std::max(request.multipv, 1), request.ordering, limits.window);

  const auto result_so_far = [&] {
    Result result{.nodes = parts.team.nodes(), .leaves = parts.team.leaves(), .seconds = elapsed()};
    root.report(result);
    for (Line& line : result.lines) {
      for (Move& move : line.pv) {
        move = transform_move(move, inverse(parts.orientation));
      }
    }
    return result;
  };
  SteadyTime last_report = start;
  heartbeat = [&](SteadyTime now) {
    if (now - last_report >= kProgressInterval) {
      last_report = now;
      progress(result_so_far());
    }
  };

  std::size_t rounds_done = 0;
  for (const Round round : plan) {
    const Move best_before = root.best_move();
    const std::uint64_t nodes_before = parts.team.nodes();
    const double started = elapsed();
    const bool is_finished = root.run(round);
    const double ended = elapsed();
    parts.speed.record(parts.team.nodes() - nodes_before, kernel::reaches_end(round.draft),
                       (ended - started) * threads);
    if (!is_finished) {
      break;
    }
    rounds_done = root.is_decided() ? plan.size() : rounds_done + 1;
    if (progress) {
      progress(result_so_far());
    }
    const Doubt doubt{root.best_move() != best_before, root.rivals_share()};
    if (root.is_decided() || !budget.allows_round(ended, doubt)) {
      break;
    }
  }
  parts.team.end();
  Result result = result_so_far();
  result.stopped = rounds_done < plan.size();
  return result;
}

std::uint64_t perft(Board board, int depth, Cpu cpu) {
  return kernel::kernel_for(cpu).perft(board, depth);
}

}  // namespace outflank
