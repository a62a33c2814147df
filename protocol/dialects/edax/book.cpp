#include "protocol/dialects/edax/book.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <utility>

#include "book/games/game_reader.hpp"
#include "book/io/input.hpp"
#include "book/io/text.hpp"
#include "engine/rules/symmetry.hpp"

namespace outflank::edax {
namespace {

constexpr std::size_t kBookHeaderBytes = 42;
constexpr std::size_t kVersionAt = 8;
constexpr std::size_t kPositionCountAt = 38;
constexpr int kBookVersion = 4;

// A position has a fixed part, and then a score and a move for each link and for its leaf.
constexpr std::size_t kFixedBytes = 40;
constexpr std::size_t kLinkCountAt = 38;
constexpr std::size_t kLevelAt = 39;

constexpr int kTagBits = 24;
constexpr std::uint64_t kTagMask = (1 << kTagBits) - 1;

Board board_in(std::string_view fixed) {
  return {little_endian(fixed.substr(0, 8)), little_endian(fixed.substr(8, 8))};
}

std::size_t move_bytes_after(std::string_view fixed) {
  return 2 * (static_cast<std::uint8_t>(fixed[kLinkCountAt]) + std::size_t{1});
}

std::uint64_t tag_of(Board key) {
  return (BoardHash{}(key) >> 8) & kTagMask;
}

}  // namespace

BookDat::BookDat(const std::filesystem::path& path) : path_(path), file_(File::for_reading(path)) {
  ByteInput bytes(path);
  const auto require = [&](bool holds, const char* cause) {
    if (!holds) {
      throw Error(ErrorCode::kBadBook, cause, bytes.name());
    }
  };
  require(file_.is_regular() && is_edax_book(bytes), "this is not an Edax book");
  const std::string_view header = bytes.peek(kBookHeaderBytes);
  require(header.size() == kBookHeaderBytes, "the file is cut off");
  require(header[kVersionAt] == kBookVersion, "only version 4 of Edax's book is read");
  const std::uint64_t positions = little_endian(header.substr(kPositionCountAt));
  require(positions <= file_.size() / kFixedBytes, "the file is cut off");
  bytes.skip(kBookHeaderBytes);

  slots_.resize(positions + positions / 4 + 1);
  std::uint64_t offset = kBookHeaderBytes;
  // The table is far larger than the cache, so slots are fetched in batches before they are filled.
  constexpr std::size_t kBatchSize = 32;
  std::vector<std::pair<Board, std::uint64_t>> batch;
  for (std::uint64_t left = positions; left > 0; --left) {
    const std::string_view fixed = bytes.peek(kFixedBytes);
    require(fixed.size() == kFixedBytes, "the file is cut off");
    const Board key = canonical(board_in(fixed)).board;
    const std::size_t size = kFixedBytes + move_bytes_after(fixed);
    require(bytes.peek(size).size() == size, "the file is cut off");
    __builtin_prefetch(&slots_[home_of(key)]);
    batch.emplace_back(key, offset);
    if (batch.size() == kBatchSize || left == 1) {
      for (const auto& [board, place] : batch) {
        slots_[slot_of(board)] = place << kTagBits | tag_of(board);
      }
      batch.clear();
    }
    bytes.skip(size);
    offset += size;
  }
  require(bytes.peek(1).empty(), "the file has more positions than its header announces");
}

std::vector<Line> BookDat::lines(Board board) const {
  std::vector<Line> found = stored_moves(board);
  for (Line& line : found) {
    Board next = board.after(line.pv.back());
    for (std::vector<Line> replies; !(replies = stored_moves(next)).empty();) {
      line.pv.push_back(replies.front().pv.front());
      next = next.after(line.pv.back());
    }
  }
  return found;
}

std::vector<Line> BookDat::stored_moves(Board board) const {
  const CanonicalBoard key = canonical(board);
  const std::uint64_t offset = slots_[slot_of(key.board)] >> kTagBits;
  if (offset == 0) {
    return {};
  }
  const std::string fixed = read(offset, kFixedBytes);
  const std::string moves = read(offset + kFixedBytes, move_bytes_after(fixed));
  const Symmetry to_key = canonical(board_in(fixed)).symmetry;
  std::vector<Line> found;
  for (std::size_t at = 0; at < moves.size(); at += 2) {
    const auto score = static_cast<std::int8_t>(moves[at]);
    const Move stored = static_cast<std::uint8_t>(moves[at + 1]);
    if (stored > kPass || std::abs(score) > kMaxDiscs) {
      continue;  // Edax's marks for no move and for no score.
    }
    const Move move = transform_move(transform_move(stored, to_key), inverse(key.symmetry));
    if (board.is_legal(move) && std::ranges::count(found, move, &Line::move) == 0) {
      found.push_back({.pv = {move},
                       .score = static_cast<double>(score),
                       .kind = ScoreKind::kBook,
                       .depth = static_cast<std::uint8_t>(fixed[kLevelAt])});
    }
  }
  std::ranges::stable_sort(found, std::greater{}, &Line::score);
  return found;
}

std::size_t BookDat::home_of(Board key) const {
  return (BoardHash{}(key) >> 32) % slots_.size();
}

std::size_t BookDat::slot_of(Board key) const {
  const auto is_taken_by_another = [&, tag = tag_of(key)](std::uint64_t slot) {
    return slot != 0 && ((slot & kTagMask) != tag ||
                         canonical(board_in(read(slot >> kTagBits, kFixedBytes))).board != key);
  };
  std::size_t at = home_of(key);
  while (is_taken_by_another(slots_[at])) {
    at = at + 1 == slots_.size() ? 0 : at + 1;
  }
  return at;
}

std::string BookDat::read(std::uint64_t offset, std::size_t size) const {
  std::string bytes(size, '\0');
  if (!file_.read_at(offset, bytes)) {
    throw Error(ErrorCode::kIoError, "the book can no longer be read", printable(path_.string()));
  }
  return bytes;
}

}  // namespace outflank::edax
