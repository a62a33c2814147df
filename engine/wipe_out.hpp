// Finds forced wipe-outs. The main search can prune them away, because the side that is about to
// lose its last discs looks well placed to an evaluation that has learned to like having few.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/kernel/kernel.hpp"

namespace outflank {

// A wipe-out that it finds is proved, but it can miss a long one. Within five plies of the wipe-out
// it tries every line. Before that, it follows only lines that leave the loser few discs or few
// moves. A pass does not count as a ply.
class WipeOutSearch {
 public:
  // It gives up when the worker has counted `most_nodes` more positions, or has to stop.
  WipeOutSearch(const kernel::Kernel& kernel, kernel::Worker& worker, std::uint64_t most_nodes)
      : kernel_(kernel), worker_(worker), last_node_(worker.nodes + most_nodes) {}

  // Whether the mover can force the other side's last disc off the board within `plies`.
  bool mover_wins(Board board, int plies);
  // Whether the mover has no discs, or cannot save them for longer than `plies`.
  bool mover_loses(Board board, int plies);

  // After a call that returned true: one line from that board to the end of the game.
  std::vector<Move> line() const { return {reversed_line_.rbegin(), reversed_line_.rend()}; }

 private:
  Board after(Board board, Move move) const {
    return board.after(move, kernel_.flips(board, move));
  }
  bool gives_up() const;
  Move safest_move(Board board, Bitboard moves) const;

  const kernel::Kernel& kernel_;
  kernel::Worker& worker_;
  std::uint64_t last_node_;
  std::vector<Move> reversed_line_;
};

}  // namespace outflank
