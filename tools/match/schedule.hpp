// Who plays each game of a match, with which colours and from which opening.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tools/match/config.hpp"

namespace outflank::match {

struct Pairing {
  std::size_t first = 0;  // Engines, by their place in the config.
  std::size_t second = 0;
};

struct ScheduledGame {
  std::size_t pairing = 0;
  std::uint64_t round = 0;  // Every pairing plays a round's opening twice.
  bool first_is_black = true;
  std::array<std::size_t, 2> engines{};  // Black's, then White's.
  std::uint64_t twin = 0;  // The game with the colours swapped; past the end if there is none.
};

// A game's index alone decides all that, and more games or engines only add to the end. Saved
// matches are resumed by index, so the order can never change.
class Schedule {
 public:
  explicit Schedule(const MatchConfig& config);

  const std::vector<Pairing>& pairings() const { return pairings_; }
  std::uint64_t size() const { return size_; }
  ScheduledGame operator[](std::uint64_t index) const;  // Below size().

 private:
  // A run of games in which some pairings take turns. A meeting is one game of a pairing.
  struct Block {
    std::uint64_t first_index;
    std::size_t first_pairing;
    std::size_t end_pairing;
    std::uint64_t first_meeting;
    std::uint64_t end_meeting;

    std::size_t width() const { return end_pairing - first_pairing; }
  };

  void grow(MatchSize from, MatchSize to, bool gauntlet);
  void add_block(std::size_t first_pairing, std::uint64_t first_meeting, std::uint64_t end_meeting);
  std::uint64_t index_of(std::size_t pairing, std::uint64_t meeting) const;

  std::vector<Pairing> pairings_;
  std::vector<Block> blocks_;
  std::uint64_t size_ = 0;
};

}  // namespace outflank::match
