#include "tools/match/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <future>
#include <mutex>
#include <set>
#include <thread>

#include "book/io/file.hpp"
#include "engine/rules/error.hpp"
#include "tools/match/archive.hpp"
#include "tools/match/referee.hpp"
#include "tools/match/report.hpp"
#include "tools/match/roster.hpp"
#include "tools/terminal/progress_bar.hpp"

namespace outflank::match {
namespace {

// For the standard streams, the folder's files, and the pipes of an engine that is starting.
constexpr std::size_t kOtherFilesOfAMatch = 32;
constexpr std::size_t kFilesWhileStarting = 4;

void reserve_files(const MatchConfig& config, std::size_t workers) {
  const std::size_t for_a_worker = kFilesWhileStarting + kFilesOfALink * config.engines.size();
  const std::size_t needed = kOtherFilesOfAMatch + config.engines.size() + workers * for_a_worker;
  if (const std::size_t allowed = raise_open_file_limit(needed); allowed < needed) {
    throw Error(ErrorCode::kTooLarge,
                fmt::format("{} games at a time need {} open files, and the limit is {}: "
                            "lower --concurrency, or raise the limit (ulimit -n)",
                            workers, needed, allowed));
  }
}

class Runner {
 public:
  explicit Runner(const MatchConfig& config)
      : config_(config),
        openings_(openings_for_folder(config)),
        files_(config),
        standings_(config),
        archive_(config, settings_of(config, openings_), files_,
                 [this](const PlayedGame& game) { standings_.add_saved(game, config_); }),
        bar_("match", standings_.schedule().size(), standings_.games()) {
    for (std::size_t engine = 0; engine < config.engines.size(); ++engine) {
      logs_.emplace_back(log_path(config, engine));
    }
  }

  Standings run(const StopToken& stop) && {
    const StopCallback on_stop(stop, [this] { stop_.request_stop(); });
    if (games_remain()) {
      contain_failure([this] { play_all(); });
    }
    if (failure_) {
      std::rethrow_exception(failure_);
    }
    return std::move(standings_);
  }

 private:
  // The first failure on any thread stops them all.
  template <class Work>
  void contain_failure(const Work& work) {
    try {
      work();
    } catch (const Cancelled&) {
      return;
    } catch (...) {
      const std::lock_guard lock(mutex_);
      failure_ = failure_ ? failure_ : std::current_exception();
      stop_.request_stop();
    }
  }

  // Returns when the work has ended on all of them.
  template <class Work>
  void in_parallel(std::deque<Roster>& rosters, const Work& work) {
    std::vector<std::future<void>> threads;
    contain_failure([&] {
      for (Roster& roster : rosters) {
        threads.push_back(std::async(std::launch::async, [this, &work, &roster] {
          contain_failure([&] { work(roster); });
        }));
      }
    });
  }

  // Starting an engine takes the processor from others, so no clock runs until all are ready.
  void play_all() {
    const std::size_t workers = std::min<std::uint64_t>(
        config_.concurrency, standings_.schedule().size() - standings_.games());
    reserve_files(config_, workers);
    std::deque<Roster> rosters;
    while (rosters.size() < workers) {
      rosters.emplace_back(config_, logs_, stop_.get_token());
    }
    start_and_explain(rosters.front());
    in_parallel(rosters, [this](Roster& roster) {
      for (std::size_t engine = 0; engine < config_.engines.size(); ++engine) {
        roster.player(engine);
      }
    });
    check_files(EngineFiles::Since::kEnginesStartedOrQuit);
    if (!stop_.stop_requested()) {
      in_parallel(rosters, [this](Roster& roster) { play_games(roster); });
    }
    rosters.clear();
    check_files(EngineFiles::Since::kGamesWerePlayed);
  }

  void check_files(EngineFiles::Since since) {
    const std::lock_guard lock(mutex_);
    files_.look_for_changes(since);
    archive_.save_checksums(files_.checksums());
  }

  // Every engine is tried before any game, so that a broken one ends the match at once.
  void start_and_explain(Roster& roster) {
    for (std::size_t engine = 0; engine < config_.engines.size(); ++engine) {
      const Player& player = roster.player(engine);
      const std::string& name = config_.engines[engine].name;
      if (openings_.has_set_up_boards() && !player.can_set_up_boards()) {
        throw Error(ErrorCode::kBadOpening,
                    name +
                        " has no GTP command to set up a board (gogui-setup): "
                        "give --openings move lists instead");
      }
      // A match that release 1.0 began with an unfair limit can be resumed.
      if (engine >= archive_.first_new_engine()) {
        require_fair_time(config_, engine, player);
      }
      for (const std::string& caveat : player.caveats()) {
        bar_.print_line(fmt::format("note: {} {}", name, caveat));
      }
    }
    if (!config_.sprt && config_.games > 2 * openings_.size()) {
      bar_.print_line(
          fmt::format("note: the openings repeat after {} games", 2 * openings_.size()));
    }
    if (standings_.games() > 0) {
      bar_.print_line(fmt::format("resuming after {} games", standings_.games()));
    }
  }

  void play_games(Roster& roster) {
    while (const std::optional<std::uint64_t> index = take_game()) {
      const PlayedGame game = play_game(*index, roster);
      // Some engines write nothing until they have played.
      check_files(is_first_game() ? EngineFiles::Since::kEnginesStartedOrQuit
                                  : EngineFiles::Since::kGamesWerePlayed);
      save(game);
    }
    roster.dismiss_all();
    check_files(EngineFiles::Since::kEnginesStartedOrQuit);
  }

  // Moves on to the next game that is needed. Once the SPRT has ended, that is only the other
  // half of a pair.
  bool games_remain() {
    const auto begun = [this](std::uint64_t index) {
      return standings_.has(index) || running_.contains(index);
    };
    const Schedule& schedule = standings_.schedule();
    while (next_ < schedule.size() &&
           (begun(next_) || (standings_.sprt().has_ended() && !begun(schedule[next_].twin)))) {
      ++next_;
    }
    return next_ < schedule.size();
  }

  bool is_first_game() {
    const std::lock_guard lock(mutex_);
    return standings_.games() == 0;
  }

  std::optional<std::uint64_t> take_game() {
    const std::lock_guard lock(mutex_);
    if (!games_remain()) {
      return std::nullopt;
    }
    running_.insert(next_);
    return next_++;
  }

  // An engine that is started again after a fault must not be another one by now.
  Contestant contestant(std::size_t engine, Roster& roster) {
    if (!roster.is_running(engine)) {
      const std::lock_guard lock(mutex_);
      files_.require_unchanged(engine);
    }
    return {roster.player(engine), config_.limits_of(engine)};
  }

  PlayedGame play_game(std::uint64_t index, Roster& roster) {
    const ScheduledGame scheduled = standings_.schedule()[index];
    const auto [black, white] = scheduled.engines;
    PlayedGame game = new_game(index, openings_.for_round(scheduled.round),
                               {config_.engines[black].name, config_.engines[white].name},
                               {config_.limits_of(black), config_.limits_of(white)});
    game.forfeit =
        referee_game(game.record, {contestant(black, roster), contestant(white, roster)}, config_);
    if (game.forfeit) {
      const std::size_t loser = scheduled.engines[seat(game.forfeit->loser)];
      require_real_fault(config_.engines[loser], roster.player(loser), game.forfeit->fault,
                         stop_.get_token());
      roster.kill(loser);
      const std::string notice = forfeit_notice(game);
      logs_[loser].note(notice);
      bar_.print_line(notice);
    }
    return game;
  }

  void save(const PlayedGame& game) {
    const std::lock_guard lock(mutex_);
    archive_.append(game);
    standings_.add(game);
    running_.erase(game.index);
    if (bar_.visible()) {
      bar_.update(standings_.games(), standing_line(config_, standings_));
    }
  }

  const MatchConfig& config_;
  const Openings openings_;
  StopSource stop_;
  std::deque<EngineLog> logs_;

  std::mutex mutex_;  // Guards the rest, apart from the schedule, which never changes.
  EngineFiles files_;
  Standings standings_;
  Archive archive_;
  ProgressBar bar_;
  std::uint64_t next_ = 0;
  std::set<std::uint64_t> running_;
  std::exception_ptr failure_;
};

}  // namespace

Standings run_match(const MatchConfig& config, const StopToken& stop) {
  return Runner(config).run(stop);
}

SavedMatch read_match(const std::filesystem::path& folder) {
  const Settings settings = read_settings(settings_path(folder)).settings;
  const MatchConfig config = outline_of(settings);
  if (config.engines.size() < 2) {
    throw Error(ErrorCode::kBadMatch,
                folder.string() + (settings.contains(kLadderSetting)
                                       ? " holds a rating; its `outflank rate` prints that again"
                                       : " holds no match of two or more engines"));
  }
  Standings standings(config);
  read_saved_games(folder, [&](const PlayedGame& game) { standings.add_saved(game, config); });
  return {config, std::move(standings)};
}

}  // namespace outflank::match
