#include "book/opening/builder.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <future>
#include <iterator>
#include <mutex>

#include "book/games/move_list.hpp"
#include "book/opening/book.hpp"
#include "book/opening/learn.hpp"
#include "book/opening/save_clock.hpp"
#include "engine/machine.hpp"
#include "engine/parallel.hpp"

namespace outflank {
namespace {

using BuildClock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kBuildTick{100};

// Drops each searched line that a longer scored line now continues, unless it has a name, games or
// other keys to keep.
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

// Gives each line that ends inside the book its minimaxed value, so that someone who reads the file
// sees the true one. A line without a score gets one only if all its moves are scored already;
// otherwise the new score would change the values above it.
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

// The frontier, shared by engines that each take its next job as soon as they are free.
class BuildTeam {
 public:
  BuildTeam(const Book& book, const BuildOptions& options)
      : request_(request_for_growing(book, options)), frontier_(book.file(), options.growth) {}

  // Returns when the book is complete, or after halt().
  void run(const EngineConfig& config) {
    for_each_search(config.threads, config, stop_.get_token(),
                    [this](Engine& engine, int /*number*/) {
                      try {
                        work(engine);
                      } catch (...) {
                        halt();  // Or the others would wait for this engine's job for ever.
                        throw;
                      }
                    });
  }

  void halt() {
    stop_.request_stop();
    const std::scoped_lock lock(mutex_);
    changed_.notify_all();
  }

  BuildProgress progress() {
    const std::scoped_lock lock(mutex_);
    return {frontier_.position_count(), searches_};
  }

  std::vector<BookLine> take_new_lines() {
    const std::scoped_lock lock(mutex_);
    return frontier_.take_new_lines();
  }

 private:
  void work(Engine& engine) {
    std::unique_lock lock(mutex_);
    while (!stop_.stop_requested()) {
      if (const std::optional<Frontier::Job> job = frontier_.take_job()) {
        run_job(engine, *job, lock);
      } else if (running_ == 0) {
        stop_.request_stop();
        changed_.notify_all();
      } else {
        changed_.wait(lock);
      }
    }
  }

  void run_job(Engine& engine, const Frontier::Job& job, std::unique_lock<std::mutex>& lock) {
    ++running_;
    lock.unlock();
    std::vector<Line> found;
    for (const Frontier::Search& search : job) {
      Request request = request_;
      request.board = search.board;
      request.root_moves = search.moves;
      found.push_back(engine.search(request, stop_.get_token()).best());
    }
    lock.lock();
    --running_;
    if (!stop_.stop_requested()) {  // A search that was cut short has no value worth keeping.
      frontier_.finish_job(job, found);
      searches_ += job.size();
      changed_.notify_all();
    }
  }

  Request request_;
  StopSource stop_;

  std::mutex mutex_;
  std::condition_variable changed_;
  Frontier frontier_;
  std::size_t searches_ = 0;
  int running_ = 0;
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
  check_tables_fit(options.engine.threads, options.engine.hash_mb);
  progress(team.progress());
  if (options.seconds == 0.0) {
    team.halt();
  }
  std::future<void> searching = std::async(std::launch::async, [&] { team.run(options.engine); });
  try {
    const BuildClock::time_point start = BuildClock::now();
    SaveClock saves;
    while (searching.wait_for(kBuildTick) == std::future_status::timeout) {
      const std::chrono::duration<double> elapsed = BuildClock::now() - start;
      if (stop.stop_requested() || (options.seconds && elapsed.count() >= *options.seconds)) {
        break;
      }
      progress(team.progress());
      saves.run_if_due([&] {
        if (std::vector<BookLine> lines = team.take_new_lines(); !lines.empty()) {
          save_growth(path, std::move(lines));
        }
      });
    }
  } catch (...) {
    team.halt();  // The future waits for the searches as it is destroyed.
    throw;
  }
  team.halt();
  searching.wait();
  save_growth(path, team.take_new_lines());
  searching.get();  // An engine's error is thrown only now, when what was found has been saved.
  return team.progress();
}

}  // namespace outflank
