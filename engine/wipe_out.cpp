#include "engine/wipe_out.hpp"

#include "engine/kernel/team.hpp"

namespace outflank {
namespace {

constexpr int kFullWidthPlies = 4;
// A side with more discs than this, and more moves too, is taken to be safe from a long wipe-out.
constexpr int kFewDiscsOrMoves = 4;

constexpr Bitboard kEdgeSquares = 0xff818181818181ff;
constexpr int kEdgeWorthInFlips = 3;

}  // namespace

bool WipeOutSearch::mover_wins(Board board, int plies) {
  if (plies <= 0 || (board.opponent & kCorners) != 0 || gives_up()) {
    return false;
  }
  ++worker_.nodes;
  for (const Move move : Squares(kernel_.legal_moves(board))) {
    if (mover_loses(after(board, move), plies - 1)) {
      reversed_line_.push_back(move);
      return true;
    }
  }
  return false;
}

bool WipeOutSearch::mover_loses(Board board, int plies) {
  if (board.player == 0) {
    reversed_line_.clear();
    return true;
  }
  if (plies <= 0 || (board.player & kCorners) != 0 || gives_up()) {
    return false;
  }
  ++worker_.nodes;
  const Bitboard moves = kernel_.legal_moves(board);
  if (moves == 0) {
    if (!mover_wins(board.passed(), plies)) {
      return false;
    }
    reversed_line_.push_back(kPass);
    return true;
  }
  const bool is_cramped = std::min(count(moves), count(board.player)) <= kFewDiscsOrMoves;
  if (plies == 1 || (moves & kCorners) != 0 || (plies > kFullWidthPlies && !is_cramped)) {
    return false;
  }
  // One escape is enough, so the likeliest comes first. The line shows that defence.
  const Move safest = safest_move(board, moves);
  if (!mover_wins(after(board, safest), plies - 1)) {
    return false;
  }
  std::vector<Move> line_after_safest = reversed_line_;
  for (const Move move : Squares(moves ^ bit(safest))) {
    if (!mover_wins(after(board, move), plies - 1)) {
      return false;
    }
  }
  reversed_line_ = std::move(line_after_safest);
  reversed_line_.push_back(safest);
  return true;
}

bool WipeOutSearch::gives_up() const {
  return worker_.nodes >= last_node_ || worker_.team.must_stop(worker_);
}

Move WipeOutSearch::safest_move(Board board, Bitboard moves) const {
  Move safest = kPass;
  int most_safety = 0;
  for (const Move move : Squares(moves)) {
    const int safety =
        count(kernel_.flips(board, move)) + (contains(kEdgeSquares, move) ? kEdgeWorthInFlips : 0);
    if (safety > most_safety) {
      most_safety = safety;
      safest = move;
    }
  }
  return safest;
}

}  // namespace outflank
