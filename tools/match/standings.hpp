// The running totals of a match. Their size does not grow with the games but for one word each.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "tools/match/played_game.hpp"
#include "tools/match/schedule.hpp"
#include "tools/match/statistics.hpp"

namespace outflank::match {

// Results from one engine's side.
struct Tally {
  std::uint64_t wins = 0;
  std::uint64_t draws = 0;
  std::uint64_t losses = 0;
  std::int64_t discs = 0;  // The sum of the margins.
  Pentanomial pairs{};

  std::uint64_t games() const { return wins + draws + losses; }
  double points() const;
  double mean_margin() const;
  Tally from_other_side() const;
  Tally& operator+=(const Tally& other);
};

struct Conduct {
  std::uint64_t moves = 0;  // That it was asked for and gave.
  double seconds = 0;
  double longest_seconds = 0;
  std::array<std::uint64_t, kFaultNames.size()> forfeits{};

  double seconds_per_move() const;
};

// It stays as it was when a bound was crossed, whatever the games then still running bring.
struct SprtState {
  Verdict verdict = Verdict::kUndecided;
  double log_likelihood_ratio = 0;
  std::uint64_t pairs = 0;
};

class Standings {
 public:
  explicit Standings(const MatchConfig& config);

  void add(const PlayedGame& game);  // Of the schedule, and not added before.
  bool has(std::uint64_t index) const { return index < played_.size() && played_[index]; }

  const Schedule& schedule() const { return schedule_; }
  std::uint64_t games() const { return fingerprints_.size(); }
  std::uint64_t distinct_games() const;  // By start and moves, whoever played them.
  const Tally& of_pairing(std::size_t pairing) const { return tallies_[pairing]; }  // For `first`.
  Tally of_engine(std::size_t engine) const;
  const Conduct& conduct(std::size_t engine) const { return conduct_[engine]; }
  const SprtState& sprt() const { return sprt_state_; }
  bool decided() const { return sprt_state_.verdict != Verdict::kUndecided; }

 private:
  void add_conduct(const PlayedGame& game, const ScheduledGame& scheduled);
  void add_pair(Tally& tally, int half_points);

  Schedule schedule_;
  std::optional<Sprt> sprt_;
  SprtState sprt_state_;
  std::vector<Tally> tallies_;
  std::vector<Conduct> conduct_;
  std::vector<bool> played_;
  std::vector<std::uint64_t> fingerprints_;
  std::map<std::uint64_t, int> unpaired_half_points_;  // By game, until its twin has ended.
};

}  // namespace outflank::match
