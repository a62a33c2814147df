#include "book/opening/edax_layout.hpp"

#include "book/games/game_reader.hpp"
#include "engine/rules/error.hpp"

namespace outflank::edax {
namespace {

constexpr std::size_t kHeaderBytes = 42;
constexpr std::size_t kVersionAt = 8;
constexpr std::size_t kPositionCountAt = 38;
constexpr int kVersion = 4;

constexpr std::size_t kScoreAt = 32;
constexpr std::size_t kLinkCountAt = 38;
constexpr std::size_t kLevelAt = 39;
constexpr std::size_t kMoveBytes = 2;

}  // namespace

std::size_t StoredPosition::size() const {
  const std::size_t links = static_cast<std::uint8_t>(bytes_[kLinkCountAt]);
  return kFixedBytes + kMoveBytes * (links + 1);
}

Board StoredPosition::board() const {
  return {little_endian(bytes_.substr(0, 8)), little_endian(bytes_.substr(8, 8))};
}

std::int16_t StoredPosition::score() const {
  return static_cast<std::int16_t>(little_endian(bytes_.substr(kScoreAt, 2)));
}

std::uint8_t StoredPosition::level() const {
  return static_cast<std::uint8_t>(bytes_[kLevelAt]);
}

std::vector<StoredMove> StoredPosition::moves() const {
  std::vector<StoredMove> moves;
  for (std::size_t at = kFixedBytes; at < bytes_.size(); at += kMoveBytes) {
    moves.push_back(
        {static_cast<std::int8_t>(bytes_[at]), static_cast<std::uint8_t>(bytes_[at + 1])});
  }
  return moves;
}

BookScanner::BookScanner(ByteInput& bytes) : bytes_(bytes) {
  if (!is_edax_book(bytes)) {
    fail("this is not an Edax book");
  }
  const std::string_view header = take(kHeaderBytes);
  if (const int version = static_cast<std::uint8_t>(header[kVersionAt]); version != kVersion) {
    fail("this Edax book has version " + std::to_string(version) + "; only version 4 is read");
  }
  positions_ = little_endian(header.substr(kPositionCountAt));
}

std::optional<StoredPosition> BookScanner::next() {
  if (++number_ <= positions_) {
    return StoredPosition(take(StoredPosition(peek(StoredPosition::kFixedBytes)).size()));
  }
  if (!bytes_.peek(1).empty()) {
    fail("the file goes on after the " + std::to_string(positions_) +
         " positions that its header announces");
  }
  return std::nullopt;
}

void BookScanner::fail(const std::string& cause) const {
  const bool is_in_position = number_ > 0 && number_ <= positions_;
  const std::string place = is_in_position ? "position " + std::to_string(number_) + ": " : "";
  throw Error(ErrorCode::kBadBook, place + cause, bytes_.name());
}

std::string_view BookScanner::peek(std::size_t size) {
  const std::string_view bytes = bytes_.peek(size);
  if (bytes.size() < size) {
    fail("the file is cut off");
  }
  return bytes;
}

std::string_view BookScanner::take(std::size_t size) {
  const std::string_view bytes = peek(size);
  bytes_.skip(size);
  offset_ += size;
  return bytes;
}

}  // namespace outflank::edax
