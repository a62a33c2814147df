// The running totals of a match. Of each game they keep only fingerprints.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <tuple>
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
  // Without those that repeat an earlier pair, which tell nothing new. Estimates and tests use
  // these.
  Pentanomial distinct_pairs{};

  void add_game(int margin);
  std::uint64_t games() const { return wins + draws + losses; }
  double points() const;
  double mean_margin() const;
  Tally from_other_side() const;
  Tally& operator+=(const Tally& other);
};

struct Conduct {
  std::uint64_t moves = 0;  // Only those that it chose: no opening moves or passes.
  double seconds = 0;
  double longest_seconds = 0;
  std::map<Fault, std::uint64_t> forfeits{};

  double seconds_per_move() const;
};

// After so many rounds in a row that only repeat earlier pairs, a test gives up on seeing new ones.
inline constexpr int kMaxRepeatsInARow = 32;

// The test is of the first engine against all its opponents. It takes in whole rounds, so that it
// cannot end before every opponent has been met.
// It stays as it was when the test ended, whatever the games then still running bring.
struct SprtState {
  Verdict verdict = Verdict::kUndecided;
  double log_likelihood_ratio = 0;
  std::uint64_t pairs = 0;  // Distinct ones.
  int repeats_in_a_row = 0;

  bool only_repeats() const { return repeats_in_a_row == kMaxRepeatsInARow; }
  bool has_ended() const { return verdict != Verdict::kUndecided || only_repeats(); }
};

class Standings {
 public:
  explicit Standings(const MatchConfig& config);

  void add(const PlayedGame& game);  // Of the schedule, and not added before.
  // As add(), for a game from a file. Throws Error if it is not one of the schedule.
  void add_saved(const PlayedGame& game, const MatchConfig& config);
  bool is_complete() const;  // No game remains to be played.
  bool has(std::uint64_t index) const { return index < played_.size() && played_[index]; }

  const Schedule& schedule() const { return schedule_; }
  std::uint64_t games() const { return fingerprints_.size(); }
  std::uint64_t distinct_games() const;  // By start and moves, whoever played them.
  const Tally& of_pairing(std::size_t pairing) const { return tallies_[pairing]; }  // For `first`.
  Tally of_engine(std::size_t engine) const;
  const Conduct& conduct(std::size_t engine) const { return conduct_[engine]; }
  const SprtState& sprt() const { return sprt_state_; }
  std::uint64_t repeated_pairs() const { return repeated_pairs_; }

 private:
  struct HalfOfPair {
    int half_points = 0;  // For the pairing's first engine.
    std::uint64_t play = 0;
  };

  struct OpenRound {
    std::size_t pairs = 0;
    Pentanomial distinct_pairs{};
  };

  void add_conduct(const PlayedGame& game, const ScheduledGame& scheduled);
  void add_pair(const ScheduledGame& scheduled, HalfOfPair one, HalfOfPair other);
  void test_round(const Pentanomial& distinct_pairs);

  Schedule schedule_;
  std::optional<Sprt> sprt_;
  SprtState sprt_state_;
  Pentanomial tested_pairs_{};
  std::map<std::uint64_t, OpenRound> open_rounds_;  // Until the test takes them in.
  std::vector<Tally> tallies_;
  std::vector<Conduct> conduct_;
  std::vector<bool> played_;
  std::vector<std::uint64_t> fingerprints_;
  std::map<std::uint64_t, HalfOfPair> unpaired_;  // By game, until its twin has ended.
  std::set<std::tuple<std::size_t, std::uint64_t, std::uint64_t, int>> pairs_seen_;
  std::uint64_t repeated_pairs_ = 0;
};

}  // namespace outflank::match
