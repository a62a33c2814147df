#include "tools/match/roster.hpp"

#include <fmt/format.h>

namespace outflank::match {

Error unfair_limit(const EngineSpec& spec, std::string_view problem) {
  return {ErrorCode::kBadUsage,
          fmt::format("{} {}. Put a limit in its own command and write 'limits=none,' in front of "
                      "its SPEC, or write a limit there that it can be told, such as 'depth=10,'",
                      spec.name, problem)};
}

Roster::Roster(const MatchConfig& config, std::deque<EngineLog>& logs, StopToken stop)
    : config_(config), logs_(logs), stop_(std::move(stop)), players_(config.engines.size()) {}

Player& Roster::player(std::size_t engine) {
  if (players_[engine]) {
    return *players_[engine];
  }
  const EngineSpec& spec = config_.engines[engine];
  try {
    const auto start = spec.dialect == Dialect::kNBoard ? start_nboard_player : start_gtp_player;
    players_[engine] = start(std::make_unique<Link>(spec, config_.timeout, stop_, &logs_[engine]),
                             config_.limits_of(engine));
  } catch (const EngineFault& fault) {
    throw cannot_start(spec, fault);
  } catch (const UntoldLimit& limit) {
    throw unfair_limit(spec, limit.what());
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
