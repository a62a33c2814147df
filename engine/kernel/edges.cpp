#include "engine/kernel/edges.hpp"

#include <memory>

#include "engine/rules/board.hpp"

namespace outflank::kernel {
namespace {

// Either side may fill any empty square, since the move can be legal along another line. A move
// adds a bit to `occupied`, so counting downwards finds the edge after it already worked out.
std::unique_ptr<EdgeTable> make_stable_edges() {
  auto table = std::make_unique<EdgeTable>();
  for (int occupied = 255; occupied >= 0; --occupied) {
    for (Bitboard own = occupied; own != 0; own = (own - 1) & occupied) {
      const Board edge{own, occupied ^ own};
      Bitboard stable = own;
      for (const Move square : Squares(255 ^ occupied)) {
        const Board ours = edge.after(square).passed();
        const Board theirs = edge.passed().after(square);
        stable &= (*table)[ours.player][ours.opponent] & (*table)[theirs.player][theirs.opponent];
      }
      (*table)[edge.player][edge.opponent] = static_cast<std::uint8_t>(stable);
    }
  }
  return table;
}

}  // namespace

const EdgeTable& stable_edges() {
  static const std::unique_ptr<EdgeTable> kTable = make_stable_edges();
  return *kTable;
}

}  // namespace outflank::kernel
