// The bytes of Edax's book.dat: a header, and then its positions one after the other.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "book/io/input.hpp"
#include "engine/rules/board.hpp"

namespace outflank::edax {

// Edax marks a missing move by one above kPass, and a missing score by one that no game can have.
struct StoredMove {
  std::int8_t score;
  std::uint8_t move;
};

// A view of one position: a fixed part, and then a move for each link and one for its leaf.
class StoredPosition {
 public:
  static constexpr std::size_t kFixedBytes = 40;

  // Only moves() needs more than the fixed part.
  explicit StoredPosition(std::string_view bytes) : bytes_(bytes) {}

  std::size_t size() const;  // In bytes, with the moves.
  Board board() const;
  std::int16_t score() const;
  std::uint8_t level() const;
  std::vector<StoredMove> moves() const;

 private:
  std::string_view bytes_;
};

// Reads a book from its start. Failures throw Error kBadBook, naming the file and the position.
class BookScanner {
 public:
  explicit BookScanner(ByteInput& bytes);

  std::uint64_t positions() const { return positions_; }  // As the header announces.
  std::uint64_t offset() const { return offset_; }        // In the file, of what next() reads.
  std::optional<StoredPosition> next();                   // Valid until the next call.
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  std::string_view peek(std::size_t size);
  std::string_view take(std::size_t size);

  ByteInput& bytes_;
  std::uint64_t positions_ = 0;
  std::uint64_t offset_ = 0;
  std::uint64_t number_ = 0;  // Of the position in hand, from 1.
};

}  // namespace outflank::edax
