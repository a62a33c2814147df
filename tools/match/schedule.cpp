#include "tools/match/schedule.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "engine/rules/error.hpp"

namespace outflank::match {

Schedule::Schedule(const MatchConfig& config) {
  MatchSize reached;
  for (const MatchSize earlier : config.earlier_sizes) {
    grow(std::exchange(reached, earlier), earlier, config.gauntlet);
  }
  grow(reached, {config.engines.size(), config.games}, config.gauntlet);
  if (size_ > kMaxMatchGames) {
    throw Error(ErrorCode::kTooLarge, fmt::format("the match would have {} games; the limit is {}",
                                                  size_, kMaxMatchGames));
  }
}

// The new pairings first catch up with the old ones. Then all play on together.
void Schedule::grow(MatchSize from, MatchSize to, bool gauntlet) {
  const std::size_t old_pairings = pairings_.size();
  for (std::size_t first = 0; first < (gauntlet ? 1 : to.engines); ++first) {
    for (std::size_t second = std::max(first + 1, from.engines); second < to.engines; ++second) {
      pairings_.push_back({first, second});
    }
  }
  add_block(old_pairings, 0, from.games);
  add_block(0, from.games, to.games);
}

void Schedule::add_block(std::size_t first_pairing, std::uint64_t first_meeting,
                         std::uint64_t end_meeting) {
  if (first_pairing < pairings_.size() && first_meeting < end_meeting) {
    blocks_.push_back({size_, first_pairing, pairings_.size(), first_meeting, end_meeting});
    size_ += blocks_.back().width() * (end_meeting - first_meeting);
  }
}

std::uint64_t Schedule::index_of(std::size_t pairing, std::uint64_t meeting) const {
  for (const Block& block : blocks_) {
    if (pairing >= block.first_pairing && pairing < block.end_pairing &&
        meeting >= block.first_meeting && meeting < block.end_meeting) {
      return block.first_index + (meeting - block.first_meeting) * block.width() +
             (pairing - block.first_pairing);
    }
  }
  return size_;
}

ScheduledGame Schedule::operator[](std::uint64_t index) const {
  const Block& block =
      *std::prev(std::ranges::upper_bound(blocks_, index, {}, &Block::first_index));
  const std::uint64_t meeting = block.first_meeting + (index - block.first_index) / block.width();
  const std::size_t pairing = block.first_pairing + (index - block.first_index) % block.width();
  const auto [first, second] = pairings_[pairing];
  if (meeting % 2 == 0) {
    return {pairing, meeting / 2, true, {first, second}, index_of(pairing, meeting + 1)};
  }
  return {pairing, meeting / 2, false, {second, first}, index_of(pairing, meeting - 1)};
}

}  // namespace outflank::match
