#include "tools/match/roster.hpp"

#include <fmt/format.h>

#include <chrono>
#include <thread>

#include "tools/match/rating/rung_player.hpp"

namespace outflank::match {
namespace {

// A shutdown signals the engines and the runner alike, and must not cost an engine its game. So a
// crash counts only if no stop follows within this time.
constexpr std::chrono::milliseconds kShutdownGrace{100};

// An engine that cannot be told its time would overrun any shorter limit for a move than this.
constexpr double kShortestUntoldSeconds = 1;

double seconds_for_a_move(const MoveLimits& limits) {
  return limits.clock ? limits.clock->for_a_game() / kMovesOfASide : *limits.movetime;
}

// Says how else to limit an engine. `problem` reads on from its name.
Error unfair_limit(const EngineSpec& spec, std::string_view problem) {
  return {ErrorCode::kBadUsage,
          fmt::format("{} {}. Put a limit in its own command and write 'limits=none,' in front of "
                      "its SPEC, or write a limit there that it can be told, such as 'depth=10,'",
                      spec.name, problem)};
}

}  // namespace

std::unique_ptr<Player> start_player(const MatchConfig& config, std::size_t engine,
                                     const StopToken& stop, EngineLog* log) {
  const EngineSpec& spec = config.engines[engine];
  if (spec.driver == Driver::kRung) {
    return start_rung_player(spec.rung, stop);
  }
  try {
    const auto start = spec.driver == Driver::kNBoard ? start_nboard_player
                       : spec.driver == Driver::kGtp  ? start_gtp_player
                                                      : start_edax_player;
    return start(std::make_unique<Link>(spec, config.timeout, stop, log), config.limits_of(engine));
  } catch (const EngineFault& fault) {
    throw cannot_start(spec, fault);
  } catch (const UntoldLimit& limit) {
    throw unfair_limit(spec, limit.what());
  }
}

void require_fair_time(const MatchConfig& config, std::size_t engine, const Player& player) {
  if (!player.knows_its_time() &&
      seconds_for_a_move(config.limits_of(engine)) < kShortestUntoldSeconds) {
    throw unfair_limit(
        config.engines[engine],
        "cannot be told its time limit, which is so short that it would decide the match");
  }
}

void require_real_fault(const EngineSpec& spec, const Player& loser, Fault fault,
                        const StopToken& stop) {
  if (fault == Fault::kTime && !loser.knows_its_time()) {
    throw unfair_limit(spec, "overran a time limit that it cannot be told");
  }
  if (fault == Fault::kCrash) {
    std::this_thread::sleep_for(kShutdownGrace);
    if (stop.stop_requested()) {
      throw Cancelled();
    }
  }
}

Roster::Roster(const MatchConfig& config, std::deque<EngineLog>& logs, StopToken stop)
    : config_(config), logs_(logs), stop_(std::move(stop)), players_(config.engines.size()) {}

Player& Roster::player(std::size_t engine) {
  if (!players_[engine]) {
    players_[engine] = start_player(config_, engine, stop_, &logs_[engine]);
  }
  return *players_[engine];
}

void Roster::dismiss_all() {
  for (std::unique_ptr<Player>& running : players_) {
    if (running) {
      running->dismiss();
      running.reset();
    }
  }
}

}  // namespace outflank::match
