// One name for a position and its mirror images. Files hold these names, so they must not change.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/rules/game.hpp"
#include "engine/rules/symmetry.hpp"

namespace outflank::database {

struct PositionKey {
  Board board;  // The canonical one.
  Color side;

  std::uint64_t hash() const;
  std::string bytes() const;
  static PositionKey from_bytes(std::string_view bytes);

  auto operator<=>(const PositionKey&) const = default;
};

// A position, and how its moves correspond to those of its key.
class Orientation {
 public:
  // A position in which the mover has to pass stands for the one after the pass.
  explicit Orientation(const Position& position);

  const PositionKey& key() const { return key_; }
  Symmetry symmetry() const { return first_square(symmetries_); }  // From the position to the key.

  // In a symmetric position, moves that mirror each other are one move of the key.
  Move to_key(Move move) const;
  Bitboard from_key(Move move) const;

 private:
  PositionKey key_;
  Bitboard symmetries_ = 1;  // A bit for each one that leads to the key.
};

std::uint64_t mix_bits(std::uint64_t value);

// Where a game has a position or one of its mirror images: an index of Game::positions().
std::optional<std::size_t> find_position(const Game& game, const PositionKey& key);

// The same game, mirrored so that its position at `index` looks like `wanted`.
Game turned_like(const Game& game, std::size_t index, const Position& wanted);

}  // namespace outflank::database
