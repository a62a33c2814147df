// Everything that describes a match.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "book/io/input.hpp"
#include "protocol/client/engine_spec.hpp"
#include "tools/match/statistics.hpp"

namespace outflank::match {

inline constexpr std::size_t kMaxEngines = 64;
inline constexpr std::uint64_t kMaxMatchGames = 100'000'000;
inline constexpr int kMaxConcurrency = 256;
inline constexpr double kDefaultTimeout = 60;

struct MatchSize {
  std::size_t engines = 0;
  std::uint64_t games = 0;  // For each two engines that meet.
};

struct MatchConfig {
  std::vector<EngineSpec> engines{};
  bool gauntlet = false;    // The first engine meets each of the others, and they do not meet.
  std::uint64_t games = 0;  // For each two engines that meet.
  MoveLimits limits{};
  double timeout = kDefaultTimeout;  // Seconds for a reply that no movetime or clock limits.
  bool timeout_caps_clock = false;   // The user chose it, so it holds for every reply.
  double margin = 0.2;               // Seconds by which a movetime or a clock may be overrun.
  std::filesystem::path openings{};  // The built-in ones if empty.
  TextOptions openings_text{};
  std::uint64_t seed = 0;
  std::optional<Sprt> sprt{};
  std::vector<MatchSize> earlier_sizes{};  // What the match was each time that engines were added.

  // These may change when a match is resumed.
  std::filesystem::path folder{};
  int concurrency = 1;
  bool extend = false;  // Accept more games or engines than the folder's match was started with.

  void set_timeout(std::optional<double> chosen) {
    timeout = chosen.value_or(kDefaultTimeout);
    timeout_caps_clock = chosen.has_value();
  }

  const MoveLimits& limits_of(std::size_t engine) const {
    return engines[engine].own_limits ? *engines[engine].own_limits : limits;
  }
};

}  // namespace outflank::match
