// A node's moves, handed out best first.
#pragma once

#include <array>
#include <utility>

#include "engine/rules/board.hpp"

namespace outflank::kernel {

struct Candidate {
  Bitboard flips;
  Move move;
  int merit;  // Higher is tried earlier.
};

class MoveList {
 public:
  void add(Move move, Bitboard flips, int merit = 0) { moves_[size_++] = {flips, move, merit}; }

  // The moves not taken yet.
  Candidate* begin() { return moves_.data() + taken_; }
  Candidate* end() { return moves_.data() + size_; }
  int size() const { return size_ - taken_; }
  bool empty() const { return taken_ == size_; }

  // Asks about the moves in their order, which the others keep.
  template <class Unwanted>
  void erase_if(Unwanted is_unwanted) {
    int kept = taken_;
    for (const Candidate candidate : *this) {
      moves_[kept] = candidate;
      kept += is_unwanted(candidate) ? 0 : 1;
    }
    size_ = kept;
  }

  // Most nodes end after a move or two, so picking beats sorting.
  Candidate take_best() {
    int best = taken_;
    int best_merit = moves_[best].merit;
    for (int i = taken_ + 1; i < size_; ++i) {
      best = moves_[i].merit > best_merit ? i : best;
      best_merit = std::max(best_merit, moves_[i].merit);
    }
    return std::exchange(moves_[best], moves_[taken_++]);
  }

 private:
  std::array<Candidate, kSquareCount> moves_;  // Left unset: clearing it would cost every node.
  int size_ = 0;
  int taken_ = 0;
};

}  // namespace outflank::kernel
