#include "tools/match/runner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <ctime>
#include <exception>
#include <mutex>
#include <set>
#include <thread>

#include "engine/error.hpp"
#include "tools/match/archive.hpp"
#include "tools/match/referee.hpp"
#include "tools/match/report.hpp"
#include "tools/match/roster.hpp"
#include "tools/terminal/progress_bar.hpp"

namespace outflank::match {
namespace {

// A shutdown signals the engines and the runner alike. Their deaths must not become results.
constexpr int kShutdownGraceMilliseconds = 100;

std::string log_file_name(std::size_t engine, std::string name) {
  std::ranges::replace_if(
      name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, '_');
  return fmt::format("{}-{}.log", engine + 1, name);
}

std::string date_now() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M:%S GMT", gmtime_r(&now, &parts));
  return text.data();
}

class Runner {
 public:
  explicit Runner(const MatchConfig& config)
      : config_(config),
        openings_(config.openings, config.seed),
        standings_(config),
        archive_(config, settings_of(config, openings_), standings_),
        bar_("match", standings_.schedule().size(), standings_.games()) {
    for (std::size_t engine = 0; engine < config.engines.size(); ++engine) {
      logs_.emplace_back(config.folder / log_file_name(engine, config.engines[engine].name));
    }
  }

  MatchResult run(const std::stop_token& stop) && {
    const std::stop_callback on_stop(stop, [this] { stop_.raise(); });
    if (games_remain()) {
      contain_failure([this] { play_all(); });
    }
    if (failure_) {
      std::rethrow_exception(failure_);
    }
    const bool finished = running_.empty() && !games_remain();
    return {std::move(standings_), finished};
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
      stop_.raise();
    }
  }

  void play_all() {
    Roster first(config_, logs_, stop_);
    start_and_explain(first);
    std::vector<std::jthread> others;
    contain_failure([&] {
      for (int worker = 1; worker < config_.concurrency; ++worker) {
        others.emplace_back([this] {
          Roster roster(config_, logs_, stop_);
          contain_failure([&] { play_games(roster); });
        });
      }
      play_games(first);
    });
  }

  // Every engine is tried before any game, so that a broken one ends the match at once.
  void start_and_explain(Roster& roster) {
    for (std::size_t engine = 0; engine < config_.engines.size(); ++engine) {
      const Player& player = roster.player(engine);
      const std::string& name = config_.engines[engine].name;
      if (openings_.has_set_up_boards() && !player.can_set_up_boards()) {
        throw InputError("bad_opening", name +
                                            " has no GTP command to set up a board (gogui-setup): "
                                            "give --openings move lists instead");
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
      save(play_game(*index, roster));
    }
    roster.dismiss_all();
  }

  // Moves on to the next game that is needed. Once the SPRT has decided, that is only the other
  // half of a pair.
  bool games_remain() {
    const auto begun = [this](std::uint64_t index) {
      return standings_.has(index) || running_.contains(index);
    };
    const Schedule& schedule = standings_.schedule();
    while (next_ < schedule.size() &&
           (begun(next_) || (standings_.decided() && !begun(schedule[next_].twin)))) {
      ++next_;
    }
    return next_ < schedule.size();
  }

  std::optional<std::uint64_t> take_game() {
    const std::lock_guard lock(mutex_);
    if (!games_remain()) {
      return std::nullopt;
    }
    running_.insert(next_);
    return next_++;
  }

  PlayedGame play_game(std::uint64_t index, Roster& roster) {
    const ScheduledGame scheduled = standings_.schedule()[index];
    const auto [black, white] = scheduled.engines;
    PlayedGame game{index,
                    {.game = openings_.for_round(scheduled.round),
                     .black = config_.engines[black].name,
                     .white = config_.engines[white].name,
                     .date = date_now(),
                     .black_clock = ggf_clock(in_whole_seconds(config_.limits_of(black).clock)),
                     .white_clock = ggf_clock(in_whole_seconds(config_.limits_of(white).clock))}};
    game.forfeit = referee_game(game.record,
                                {{{roster.player(black), config_.limits_of(black)},
                                  {roster.player(white), config_.limits_of(white)}}},
                                config_);
    if (game.forfeit) {
      const std::size_t loser = scheduled.engines[seat(game.forfeit->loser)];
      roster.kill(loser);
      if (game.forfeit->fault == Fault::kCrash && stop_.wait(kShutdownGraceMilliseconds)) {
        throw Cancelled();
      }
      const std::string notice =
          fmt::format("game {}: {} loses ({}): it {}", index + 1, config_.engines[loser].name,
                      fault_name(game.forfeit->fault), game.forfeit->detail);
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
  const StopSignal stop_{};
  std::deque<EngineLog> logs_;

  std::mutex mutex_;  // Guards the rest, apart from the schedule, which never changes.
  Standings standings_;
  Archive archive_;
  ProgressBar bar_;
  std::uint64_t next_ = 0;
  std::set<std::uint64_t> running_;
  std::exception_ptr failure_;
};

}  // namespace

MatchResult run_match(const MatchConfig& config, const std::stop_token& stop) {
  return Runner(config).run(stop);
}

}  // namespace outflank::match
