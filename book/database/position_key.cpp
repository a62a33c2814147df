#include "book/database/position_key.hpp"

#include <algorithm>

#include "book/io/input.hpp"

namespace outflank::database {
namespace {

Position after_forced_pass(const Position& position) {
  if (position.board.legal_moves() != 0) {
    return position;
  }
  // At the end of a game it is nobody's turn, so Black stands for both.
  const bool stays = position.board.is_over() && position.side == Color::kBlack;
  return stays ? position : Position{position.board.passed(), other(position.side)};
}

}  // namespace

// The last step of the generator SplitMix64.
std::uint64_t mix_bits(std::uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

std::uint64_t PositionKey::hash() const {
  return mix_bits((mix_bits(board.player) + static_cast<std::uint64_t>(side)) ^ board.opponent);
}

std::string PositionKey::bytes() const {
  std::string bytes;
  for (const Bitboard discs : {board.player, board.opponent}) {
    for (int shift = 0; shift < kSquareCount; shift += 8) {
      bytes += static_cast<char>(discs >> shift);
    }
  }
  return bytes + static_cast<char>(side);
}

PositionKey PositionKey::from_bytes(std::string_view bytes) {
  std::string whole(bytes);
  whole.resize(17);
  return {{little_endian(whole.substr(0, 8)), little_endian(whole.substr(8, 8))},
          whole[16] == 0 ? Color::kBlack : Color::kWhite};
}

Orientation::Orientation(const Position& position) {
  const auto [board, side] = after_forced_pass(position);
  key_ = {board, side};
  for (Symmetry symmetry = 1; symmetry < kSymmetryCount; ++symmetry) {
    if (const Board image = transform(board, symmetry); image <= key_.board) {
      symmetries_ = (image == key_.board ? symmetries_ : 0) | bit(symmetry);
      key_.board = image;
    }
  }
}

Move Orientation::to_key(Move move) const {
  Move least = kPass;
  for (const Symmetry symmetry : Squares(symmetries_)) {
    least = std::min(least, transform_move(move, symmetry));
  }
  return least;
}

Bitboard Orientation::from_key(Move move) const {
  Bitboard moves = 0;
  for (const Symmetry symmetry : Squares(symmetries_)) {
    moves |= transform_squares(bit(move), inverse(symmetry));
  }
  return moves;
}

std::optional<std::size_t> find_position(const Game& game, const PositionKey& key) {
  // Of two positions with as many discs, the later one is after a pass.
  for (std::size_t index = game.positions().size(); index-- > 0;) {
    if (const Position& position = game.positions()[index];
        position.board.empties() == key.board.empties()) {
      return Orientation(position).key() == key ? std::optional(index) : std::nullopt;
    }
  }
  return std::nullopt;
}

Game turned_like(const Game& game, std::size_t index, const Position& wanted) {
  const Board board = after_forced_pass(game.positions()[index]).board;
  Symmetry symmetry = 0;
  while (symmetry + 1 < kSymmetryCount &&
         transform(board, symmetry) != after_forced_pass(wanted).board) {
    ++symmetry;
  }
  Game turned({transform(game.start().board, symmetry), game.start().side});
  for (const Move move : game.moves()) {
    turned.play(transform_move(move, symmetry));
  }
  return turned;
}

}  // namespace outflank::database
