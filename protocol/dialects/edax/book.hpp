// Plays from an Edax book.dat where it lies. Such a book can hold tens of millions of positions, so
// only an index of ten bytes for each is kept in memory. The file is never written.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "book/io/file.hpp"
#include "engine/result.hpp"

namespace outflank::edax {

class BookDat {
 public:
  explicit BookDat(const std::filesystem::path& path);  // Reads it through once. Throws Error.

  // The stored moves, best first, each with the book's best play after it. Empty out of the book.
  std::vector<Line> lines(Board board) const;

 private:
  std::vector<Line> stored_moves(Board board) const;
  std::size_t home_of(Board key) const;
  std::size_t slot_of(Board key) const;  // Where the position is, or else where it would go.
  std::string read(std::uint64_t offset, std::size_t size) const;

  std::filesystem::path path_;
  File file_;
  // A hash table. A slot holds a position's offset in the file above a part of its hash, or is 0.
  std::vector<std::uint64_t> slots_;
};

}  // namespace outflank::edax
