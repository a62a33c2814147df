#include "book/opening/builder.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <iterator>
#include <list>
#include <mutex>
#include <thread>

#include "book/games/move_list.hpp"
#include "book/opening/book.hpp"
#include "book/opening/learn.hpp"
#include "book/opening/save_clock.hpp"
#include "engine/machine.hpp"

namespace outflank {
namespace {

using BuildClock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kBuildTick{100};

// A searched leaf that has since grown says nothing that the longer line does not.
void drop_outgrown_lines(std::vector<BookLine>& sorted) {
  std::vector<BookLine> kept;
  for (auto line = sorted.begin(); line != sorted.end(); ++line) {
    const bool says_more =
        !line->name.empty() || line->counts.games != 0 || !line->other_fields.empty();
    const auto next = std::next(line);
    if (says_more || line->depth == 0 || next == sorted.end() || !next->score ||
        !next->moves.starts_with(line->moves)) {
      kept.push_back(std::move(*line));
    }
  }
  sorted = std::move(kept);
}

// Lines that end inside the book get the minimaxed value, so that a reader sees the true one. A
// line gets its first score only if that gives none of its moves a value that it lacked.
void restate_inner_scores(BookFile& file) {
  const Book book(BookFile{.lines = file.lines});
  for (BookLine& line : file.lines) {
    const Game game = parse_move_list(line.moves);
    const Position& end = game.position();
    const std::optional<double> score = book.score(end.board);
    if (score && (line.score || book.has_scores_along(game))) {
      line.score = end.for_black(*score);
      line.depth = line.depth == 0 ? 0 : book.depth(end.board);
    }
  }
}

void save_growth(const std::filesystem::path& path, std::vector<BookLine> lines) {
  update_book(path, [&lines](BookFile& file) {
    add_lines(file, std::move(lines));
    restate_inner_scores(file);  // First, since the scores decide what is outgrown.
    drop_outgrown_lines(file.lines);
  });
}

Request request_for_growing(const Book& book, const BuildOptions& options) {
  Request request = options.request;
  request.keep_table = true;
  Limits& limits = request.limits;
  if (!limits.depth && !limits.level && !limits.nodes && !limits.movetime && !limits.clock) {
    int depth = std::max(kDefaultDepth, depths_along(book, Game()).front());
    for (const std::string& root : options.growth.roots) {
      depth = std::max(depth, std::ranges::max(depths_along(book, parse_move_list(root))));
    }
    limits.depth = depth;
  }
  return request;
}

// Workers take jobs as they come free; none waits for a round to end.
class BuildTeam {
 public:
  BuildTeam(const Book& book, const BuildOptions& options)
      : request_(request_for_growing(book, options)), frontier_(book.file(), options.growth) {
    check_tables_fit(options.engine.threads, options.engine.hash_mb);
    EngineConfig single = options.engine;
    single.threads = 1;
    for (int index = 0; index < options.engine.threads; ++index) {
      engines_.emplace_back(single);
    }
  }

  ~BuildTeam() { halt(); }
  BuildTeam(const BuildTeam&) = delete;
  BuildTeam& operator=(const BuildTeam&) = delete;

  void start() {
    for (Engine& engine : engines_) {
      workers_.emplace_back([this, &engine] { work(engine); });
    }
  }

  void halt() {
    stop_.request_stop();
    workers_.clear();
  }

  bool wait_until_done(std::chrono::milliseconds most) {
    std::unique_lock lock(mutex_);
    return changed_.wait_for(lock, most, [this] { return done_; });
  }

  BuildProgress progress() {
    const std::scoped_lock lock(mutex_);
    return {frontier_.position_count(), searches_};
  }

  std::vector<BookLine> take_new_lines() {
    const std::scoped_lock lock(mutex_);
    return frontier_.take_new_lines();
  }

  void rethrow_failure() const {
    if (failure_) {
      std::rethrow_exception(failure_);
    }
  }

 private:
  void work(Engine& engine) {
    std::unique_lock lock(mutex_, std::defer_lock);
    try {
      lock.lock();
      while (!done_ && !stop_.stop_requested()) {
        take_turn(engine, lock);
      }
    } catch (...) {
      if (!lock) {
        lock.lock();
      }
      failure_ = std::current_exception();
      done_ = true;
    }
    changed_.notify_all();
  }

  void take_turn(Engine& engine, std::unique_lock<std::mutex>& lock) {
    const std::optional<Frontier::Job> job = frontier_.take_job();
    if (!job) {
      done_ = running_ == 0;
      changed_.wait(lock, stop_.get_token(),
                    [this, seen = searches_] { return done_ || searches_ != seen; });
      return;
    }
    ++running_;
    lock.unlock();
    std::vector<Line> found;
    for (const Frontier::Search& search : *job) {
      Request request = request_;
      request.board = search.board;
      request.root_moves = search.moves;
      found.push_back(engine.search(request, stop_.get_token()).best());
    }
    lock.lock();
    --running_;
    if (!stop_.stop_requested()) {  // A search that was cut short has no value worth keeping.
      frontier_.finish_job(*job, found);
      searches_ += job->size();
      changed_.notify_all();
    }
  }

  Request request_;
  std::list<Engine> engines_;
  StopSource stop_;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  Frontier frontier_;
  std::size_t searches_ = 0;
  int running_ = 0;
  bool done_ = false;
  std::exception_ptr failure_;

  std::vector<std::jthread> workers_;
};

}  // namespace

BuildProgress build_book(const std::filesystem::path& path, const BuildOptions& options,
                         const StopToken& stop,
                         const std::function<void(const BuildProgress&)>& progress) {
  std::vector<BookLine> roots;
  for (const std::string& root : options.growth.roots) {
    roots.push_back({.moves = standard_orientation(root)});
  }
  // Saving first shows at once if the file cannot be written.
  BuildTeam team(*add_to_book_file(path, std::move(roots)), options);
  progress(team.progress());
  if (options.seconds != 0.0) {
    team.start();
  }

  const BuildClock::time_point start = BuildClock::now();
  SaveClock saves;
  while (!team.wait_until_done(kBuildTick) && !stop.stop_requested()) {
    const BuildClock::time_point now = BuildClock::now();
    if (options.seconds && std::chrono::duration<double>(now - start).count() >= *options.seconds) {
      break;
    }
    progress(team.progress());
    saves.run_if_due([&] {
      if (std::vector<BookLine> lines = team.take_new_lines(); !lines.empty()) {
        save_growth(path, std::move(lines));
      }
    });
  }
  team.halt();
  save_growth(path, team.take_new_lines());
  team.rethrow_failure();
  return team.progress();
}

}  // namespace outflank
