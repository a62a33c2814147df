#include "tools/match/standings.hpp"

#include <algorithm>

#include "engine/rules/error.hpp"

namespace outflank::match {

void Tally::add_game(int margin) {
  discs += margin;
  ++(margin > 0 ? wins : (margin < 0 ? losses : draws));
}

double Tally::points() const {
  return static_cast<double>(2 * wins + draws) / 2;
}

double Tally::mean_margin() const {
  return games() == 0 ? 0 : static_cast<double>(discs) / static_cast<double>(games());
}

Tally Tally::from_other_side() const {
  Tally other = *this;
  std::swap(other.wins, other.losses);
  other.discs = -discs;
  std::ranges::reverse(other.pairs);
  std::ranges::reverse(other.distinct_pairs);
  return other;
}

Tally& Tally::operator+=(const Tally& other) {
  wins += other.wins;
  draws += other.draws;
  losses += other.losses;
  discs += other.discs;
  for (std::size_t result = 0; result < pairs.size(); ++result) {
    pairs[result] += other.pairs[result];
    distinct_pairs[result] += other.distinct_pairs[result];
  }
  return *this;
}

double Conduct::seconds_per_move() const {
  return moves == 0 ? 0 : seconds / static_cast<double>(moves);
}

Standings::Standings(const MatchConfig& config)
    : schedule_(config),
      sprt_(config.sprt),
      tallies_(schedule_.pairings().size()),
      conduct_(config.engines.size()) {}

void Standings::add(const PlayedGame& game) {
  const ScheduledGame scheduled = schedule_[game.index];
  played_.resize(std::max<std::size_t>(played_.size(), game.index + 1));
  played_[game.index] = true;
  fingerprints_.push_back(fingerprint(game.record.game));
  add_conduct(game, scheduled);

  const int margin = scheduled.first_is_black ? game.black_margin() : -game.black_margin();
  tallies_[scheduled.pairing].add_game(margin);
  const HalfOfPair half{std::clamp(margin, -1, 1) + 1, fingerprint_of_play(game)};
  if (const auto twin = unpaired_.extract(scheduled.twin)) {
    add_pair(scheduled, half, twin.mapped());
  } else {
    unpaired_[game.index] = half;
  }
}

void Standings::add_saved(const PlayedGame& game, const MatchConfig& config) {
  const auto has_its_players = [&] {
    const auto [black, white] = schedule_[game.index].engines;
    return game.record.black == config.engines[black].name &&
           game.record.white == config.engines[white].name;
  };
  if (game.index >= schedule_.size() || !has_its_players()) {
    throw Error(ErrorCode::kBadMatch, "the game is not of this match");
  }
  add(game);
}

bool Standings::is_complete() const {
  const auto lacks_no_twin = [this](const auto& half) {
    return schedule_[half.first].twin >= schedule_.size();
  };
  return games() == schedule_.size() ||
         (sprt_state_.has_ended() && std::ranges::all_of(unpaired_, lacks_no_twin));
}

void Standings::add_conduct(const PlayedGame& game, const ScheduledGame& scheduled) {
  const GameRecord& record = game.record;
  for (std::size_t ply = 0; ply < record.notes.size(); ++ply) {
    if (const std::optional<double> seconds = record.notes[ply].seconds) {
      Conduct& mover = conduct_[scheduled.engines[seat(record.game.positions()[ply].side)]];
      ++mover.moves;
      mover.seconds += *seconds;
      mover.longest_seconds = std::max(mover.longest_seconds, *seconds);
    }
  }
  if (game.forfeit) {
    Conduct& loser = conduct_[scheduled.engines[seat(game.forfeit->loser)]];
    ++loser.forfeits[game.forfeit->fault];
  }
}

void Standings::add_pair(const ScheduledGame& scheduled, HalfOfPair one, HalfOfPair other) {
  const std::size_t pairing = scheduled.pairing;
  const int half_points = one.half_points + other.half_points;
  const auto [low, high] = std::minmax(one.play, other.play);
  const bool is_new = pairs_seen_.emplace(pairing, low, high, half_points).second;
  Tally& tally = tallies_[pairing];
  ++tally.pairs[half_points];
  tally.distinct_pairs[half_points] += is_new ? 1 : 0;
  repeated_pairs_ += is_new ? 0 : 1;
  if (!sprt_ || sprt_state_.has_ended()) {
    return;
  }
  OpenRound& round = open_rounds_[scheduled.round];
  round.distinct_pairs[half_points] += is_new ? 1 : 0;
  if (++round.pairs == tallies_.size()) {
    test_round(round.distinct_pairs);
    open_rounds_.erase(scheduled.round);
  }
}

void Standings::test_round(const Pentanomial& distinct_pairs) {
  if (pair_count(distinct_pairs) == 0) {
    ++sprt_state_.repeats_in_a_row;
    return;
  }
  std::ranges::transform(tested_pairs_, distinct_pairs, tested_pairs_.begin(), std::plus{});
  const double ratio = sprt_->log_likelihood_ratio(tested_pairs_);
  sprt_state_ = {sprt_->verdict(ratio), ratio, pair_count(tested_pairs_)};
}

std::uint64_t Standings::distinct_games() const {
  std::vector<std::uint64_t> sorted = fingerprints_;
  std::ranges::sort(sorted);
  return std::unique(sorted.begin(), sorted.end()) - sorted.begin();
}

Tally Standings::of_engine(std::size_t engine) const {
  Tally total;
  for (std::size_t index = 0; index < tallies_.size(); ++index) {
    const Pairing& pairing = schedule_.pairings()[index];
    if (pairing.first == engine) {
      total += tallies_[index];
    } else if (pairing.second == engine) {
      total += tallies_[index].from_other_side();
    }
  }
  return total;
}

}  // namespace outflank::match
