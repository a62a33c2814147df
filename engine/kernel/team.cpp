#include "engine/kernel/team.hpp"

#include <algorithm>
#include <mutex>

#include "engine/rules/error.hpp"

namespace outflank::kernel {
namespace {

constexpr std::uint64_t kNodesBetweenPolls = 2048;
// Further helpers at one node would mostly search moves that a cut-off makes needless.
constexpr int kMostHelpers = 3;

void publish_counts(Worker& worker) {
  worker.published_nodes.store(worker.nodes, std::memory_order_relaxed);
  worker.published_leaves.store(worker.leaves, std::memory_order_relaxed);
}

bool is_below(const SplitPoint* point, const SplitPoint* ancestor) {
  while (point != nullptr && point != ancestor) {
    point = point->parent;
  }
  return point == ancestor;
}

// The owner's lock must be held for these three.
SplitPoint* best_offer(const Worker& owner, const SplitPoint* below) {
  const auto found = std::ranges::find_if(owner.open_points, [below](const SplitPoint* point) {
    return !point->moves.empty() && !point->node.is_cut() && point->helpers < kMostHelpers &&
           is_below(point, below);
  });
  return found == owner.open_points.end() ? nullptr : *found;
}

void update_offer(Worker& owner) {
  const SplitPoint* point = best_offer(owner, nullptr);
  owner.offer.store(point == nullptr ? 0 : point->size, std::memory_order_relaxed);
}

void abort_work_under(const SplitPoint& point) {
  std::atomic<int>& cut_level = point.owner.cut_level;
  cut_level.store(std::min(cut_level.load(), point.level), std::memory_order_relaxed);
}

// Called and returns with the owner's lock held.
void search_moves_of(SplitPoint& point, Worker& worker, std::unique_lock<SpinLock>& lock) {
  const SplitPoint* const outer = std::exchange(worker.split, &point);
  while (!point.moves.empty() && !point.node.is_cut() && !worker.is_aborted()) {
    const Candidate candidate = point.moves.take_best();
    const Node node = point.node;
    update_offer(point.owner);
    lock.unlock();
    const Score score = point.search_move(worker, node, candidate);
    lock.lock();
    if (!worker.is_aborted()) {
      point.node.record(candidate.move, score);
      if (point.node.is_cut() && point.helpers > 0) {
        abort_work_under(point);
      }
    }
  }
  worker.split = outer;
}

}  // namespace

#ifdef __EMSCRIPTEN__
[[gnu::weak]] void give_host_a_turn() {}
#endif

Team::Team(int threads) : lockstep_(Lockstep::if_wanted(threads)) {
  // Many threads get smaller caches, so that together they stay under 32 MB.
  const int cache_bits = std::min<int>(14, 19 - std::bit_width(threads - 1U));
  for (int index = 0; index < threads; ++index) {
    workers_.push_back(std::make_unique<Worker>(*this, index, stop_, cache_bits));
  }
  try {
    for (int index = 1; index < threads; ++index) {
      threads_.emplace_back(&Team::serve, this, index);
    }
  } catch (const std::system_error& error) {
    dismiss();
    throw Error(ErrorCode::kOutOfMemory,
                "cannot start " + std::to_string(threads) + " threads: " + error.what());
  }
}

Team::~Team() {
  dismiss();
}

void Team::dismiss() {
  awake_ = -1;
  if (lockstep_) {
    lockstep_->dismiss();
  }
  awake_.notify_all();
  for (std::thread& thread : threads_) {
    thread.join();
  }
}

Worker& Team::begin(const Job& job) {
  stop_.store(false, std::memory_order_relaxed);
  for (const auto& worker : workers_) {
    if (worker->job.epoch != job.epoch) {
      worker->histories = {};
    }
    worker->job = job;
    worker->nodes = worker->leaves = worker->next_poll = 0;
    publish_counts(*worker);
  }
  return *workers_.front();
}

void Team::end() {
  if (lockstep_) {
    lockstep_->report();
  }
  awake_.store(0, std::memory_order_relaxed);
}

std::uint64_t Team::nodes() {
  std::uint64_t total = workers_.front()->nodes;
  for (int index = 1; index < size(); ++index) {
    total += workers_[index]->published_nodes.load(std::memory_order_relaxed);
  }
  return total;
}

std::uint64_t Team::leaves() {
  std::uint64_t total = workers_.front()->leaves;
  for (int index = 1; index < size(); ++index) {
    total += workers_[index]->published_leaves.load(std::memory_order_relaxed);
  }
  return total;
}

bool Team::poll(Worker& worker) {
#ifdef __EMSCRIPTEN__
  give_host_a_turn();
#endif
  const Job& job = worker.job;
  publish_counts(worker);
  std::uint64_t interval = kNodesBetweenPolls;
  if (lockstep_) {
    interval = Lockstep::kNodesInTurn;
    lockstep_->pass_turn(worker.index, worker.nodes, false);
  }
  if (job.node_limit != UINT64_MAX) {
    std::uint64_t total = 0;
    for (const auto& member : workers_) {
      total += member->published_nodes.load(std::memory_order_relaxed);
    }
    if (total >= job.node_limit) {
      stop();
    }
    interval = std::min(interval, (job.node_limit - total) / job.threads);
  }
  const SteadyTime now = std::chrono::steady_clock::now();
  if (now >= job.deadline) {
    stop();
  }
  if (stop_.load(std::memory_order_relaxed)) {
    return false;
  }
  if (job.heartbeat != nullptr && &worker == workers_.front().get()) {
    (*job.heartbeat)(now);
  }
  worker.next_poll = worker.nodes + interval;
  return true;
}

void Team::split(Worker& owner, Node& node, MoveList& moves,
                 const SplitPoint::SearchMove& search_move) {
  // Small searches never get here, and so never pay for waking anyone.
  if (awake_.load(std::memory_order_relaxed) == 0) {
    awake_ = owner.job.threads;
    awake_.notify_all();
  }
  SplitPoint point{node,  moves,      search_move, split_size(node.board, node.draft),
                   owner, owner.split};
  std::unique_lock lock(owner.lock);
  owner.open_points.push_back(&point);
  search_moves_of(point, owner, lock);
  owner.open_points.pop_back();
  update_offer(owner);
  lock.unlock();

  // While it waits, the owner helps only its own helpers, so that it is free when they are done.
  for (Backoff backoff; point.helpers.load(std::memory_order_acquire) > 0;) {
    if (try_to_help(owner, &point)) {
      backoff.reset();
    } else {
      poll(owner);
      idle(owner, backoff);
    }
  }
  // A point further out may be cut off meanwhile, and that must not be forgotten.
  if (int level = point.level; node.is_cut()) {
    owner.cut_level.compare_exchange_strong(level, kNoCut, std::memory_order_relaxed);
  }
}

bool Team::try_to_help(Worker& helper, const SplitPoint* below) {
  Worker* chosen = nullptr;
  int largest = 0;
  for (const auto& owner : workers_) {
    int offer = owner->offer.load(std::memory_order_relaxed);
    if (offer > largest && below != nullptr) {
      const std::lock_guard lock(owner->lock);
      const SplitPoint* point = best_offer(*owner, below);
      offer = point == nullptr ? 0 : point->size;
    }
    if (offer > largest) {
      largest = offer;
      chosen = owner.get();
    }
  }
  if (chosen == nullptr) {
    return false;
  }
  std::unique_lock lock(chosen->lock);
  SplitPoint* const point = best_offer(*chosen, below);
  // A thread that is left over from an earlier search, which had more threads, must not join in.
  if (point == nullptr || helper.index >= chosen->job.threads) {
    return false;
  }
  ++point->helpers;
  const std::uint64_t nodes_before = helper.nodes;
  search_moves_of(*point, helper, lock);
  const bool helped = helper.nodes != nodes_before;
  publish_counts(helper);
  point->helpers.fetch_sub(1, std::memory_order_release);  // The point may be gone after this.
  update_offer(*chosen);
  return helped;
}

void Team::idle(const Worker& worker, Backoff& backoff) {
  if (lockstep_) {
    lockstep_->pass_turn(worker.index, worker.nodes, true);
  } else {
    backoff.wait();
  }
}

void Team::serve(int index) {
  if (lockstep_) {
    lockstep_->wait_for_turn(index);
  }
  Backoff backoff;
  for (int awake = awake_; awake >= 0; awake = awake_) {
    if (index >= awake && !lockstep_) {
      awake_.wait(awake);
    } else if (try_to_help(*workers_[index], nullptr)) {
      backoff.reset();
    } else {
      idle(*workers_[index], backoff);
    }
  }
}

}  // namespace outflank::kernel
