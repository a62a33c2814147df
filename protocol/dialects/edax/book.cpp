#include "protocol/dialects/edax/book.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <utility>

#include "book/io/text.hpp"
#include "book/opening/edax_layout.hpp"
#include "engine/rules/symmetry.hpp"

namespace outflank::edax {
namespace {

constexpr std::size_t kFixedBytes = StoredPosition::kFixedBytes;
constexpr int kTagBits = 24;
constexpr std::uint64_t kTagMask = (1 << kTagBits) - 1;

std::uint64_t tag_of(Board key) {
  return (BoardHash{}(key) >> 8) & kTagMask;
}

}  // namespace

BookDat::BookDat(const std::filesystem::path& path) : path_(path), file_(File::for_reading(path)) {
  if (!file_.is_regular()) {
    throw Error(ErrorCode::kBadBook, "this is not an Edax book", printable(path.string()));
  }
  ByteInput bytes(path);
  BookScanner scanner(bytes);
  // A false header must not cost more memory than the file could fill.
  const std::uint64_t positions = std::min(scanner.positions(), file_.size() / kFixedBytes);
  slots_.resize(positions + positions / 4 + 1);

  // The table is far larger than the cache, so slots are fetched in batches before they are filled.
  constexpr std::size_t kBatchSize = 32;
  std::vector<std::pair<Board, std::uint64_t>> batch;
  const auto fill_slots = [&] {
    for (const auto& [key, offset] : batch) {
      slots_[slot_of(key)] = offset << kTagBits | tag_of(key);
    }
    batch.clear();
  };
  while (const std::optional<StoredPosition> stored = scanner.next()) {
    const Board key = canonical(stored->board()).board;
    __builtin_prefetch(&slots_[home_of(key)]);
    batch.emplace_back(key, scanner.offset() - stored->size());
    if (batch.size() == kBatchSize) {
      fill_slots();
    }
  }
  fill_slots();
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
  const std::string bytes = read(offset, StoredPosition(read(offset, kFixedBytes)).size());
  const StoredPosition position(bytes);
  const Symmetry to_key = canonical(position.board()).symmetry;
  std::vector<Line> found;
  for (const auto [score, stored] : position.moves()) {
    if (stored > kPass || std::abs(score) > kMaxDiscs) {
      continue;
    }
    const Move move = transform_move(transform_move(stored, to_key), inverse(key.symmetry));
    if (board.is_legal(move) && std::ranges::count(found, move, &Line::move) == 0) {
      found.push_back({.pv = {move},
                       .score = static_cast<double>(score),
                       .kind = ScoreKind::kBook,
                       .depth = position.level()});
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
    return slot != 0 &&
           ((slot & kTagMask) != tag ||
            canonical(StoredPosition(read(slot >> kTagBits, kFixedBytes)).board()).board != key);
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
