// Numbers boards in the order in which they are first seen.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/rules/symmetry.hpp"

namespace outflank {

// A book knows a position and its mirror images by one key, the canonical board.
inline Board key_of(Board board) {
  return canonical(board).board;
}

// A flat hash table, because filling it is most of the time that a large book takes to load.
class PositionIndex {
 public:
  using Id = std::uint32_t;

  std::size_t size() const { return boards_.size(); }
  Board board(Id id) const { return boards_[id]; }

  void reserve(std::size_t count) {
    boards_.reserve(count);
    if (const std::size_t needed = count + count / 2; needed > slots_.size()) {
      slots_.assign(needed, {});
      for (Id id = 0; id < boards_.size(); ++id) {
        slots_[slot_of(boards_[id])] = {tag_of(boards_[id]), id};
      }
    }
  }

  void prefetch(Board board) const { __builtin_prefetch(&slots_[home_of(board)]); }

  std::optional<Id> find(Board board) const {
    const Id id = slots_[slot_of(board)].id;
    return id == kNoId ? std::nullopt : std::optional(id);
  }

  Id find_or_add(Board board) {
    if (size() + size() / 4 + 1 >= slots_.size()) {
      reserve(2 * size());
    }
    Slot& slot = slots_[slot_of(board)];
    if (slot.id == kNoId) {
      slot = {tag_of(board), static_cast<Id>(size())};
      boards_.push_back(board);
    }
    return slot.id;
  }

 private:
  static constexpr Id kNoId = ~Id{0};

  struct Slot {
    std::uint32_t tag = 0;  // Saves fetching the board of nearly every other position.
    Id id = kNoId;
  };

  static std::uint32_t tag_of(Board board) { return BoardHash{}(board) >> 16; }
  std::size_t home_of(Board board) const {
    return (BoardHash{}(board) >> 32) * slots_.size() >> 32;
  }

  std::size_t slot_of(Board board) const {
    const std::uint32_t tag = tag_of(board);
    std::size_t at = home_of(board);
    while (slots_[at].id != kNoId && (slots_[at].tag != tag || boards_[slots_[at].id] != board)) {
      at = at + 1 == slots_.size() ? 0 : at + 1;
    }
    return at;
  }

  std::vector<Board> boards_;
  std::vector<Slot> slots_ = std::vector<Slot>(16);
};

}  // namespace outflank
