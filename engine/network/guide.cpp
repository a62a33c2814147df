#include "engine/network/guide.hpp"

#include "embedded/guide.hpp"
#include "engine/rules/error.hpp"

namespace outflank::kernel {

const Guide& builtin_guide() {
  if (embedded::guide().size() != sizeof(Guide)) {
    throw Error(ErrorCode::kBadWeights, "engine/guide.bin must have " +
                                            std::to_string(sizeof(Guide)) +
                                            " bytes; zeros will do until a new guide is trained");
  }
  return *reinterpret_cast<const Guide*>(embedded::guide().data());
}

PriceEntries price_entries(Board board, Move move, bool is_played) {
  static const Guide& guide = builtin_guide();
  const PriceList& list = is_played ? guide.played : guide.unplayed;
  PriceEntries entries{};
  const auto add = [&](const Price& price) {
    entries.offsets[entries.size++] = &price - reinterpret_cast<const Price*>(&guide);
  };
  for (const unsigned place : kGuideSquares[move].edge_places) {
    add(list.by_edge[edge_states(board)[place / 32]][place % 32]);
  }
  const Bitboard empty = board.empty_squares();
  add(list.by_surroundings[move][count(empty & kQuadrantOf[move]) % 2][surroundings_of(
      kGuideSquares[move].block, empty, board.passed().legal_moves())]);
  if (is_played) {
    const Bitboard replies = board.after(move).legal_moves();
    add(guide.by_replies[count(replies)][count(replies & kCorners)]);
  }
  return entries;
}

}  // namespace outflank::kernel
