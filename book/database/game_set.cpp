#include "book/database/game_set.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>

namespace outflank::database {
namespace {

constexpr std::size_t kBitmapBytes = kBlockGames / 8;

static_assert(std::endian::native == std::endian::little, "a stored bitmap is copied as it is");

GameId offset_at(std::string_view list, std::size_t place) {
  return static_cast<std::uint8_t>(list[place]) | static_cast<std::uint8_t>(list[place + 1]) << 8;
}

void set_in_bitmap(std::string& bitmap, GameId offset) {
  bitmap[offset / 8] = static_cast<char>(bitmap[offset / 8] | 1 << offset % 8);
}

}  // namespace

GameSet GameSet::all(GameId last_id) {
  GameSet set(last_id);
  std::ranges::fill(set.words_, ~std::uint64_t{0});
  set.words_.back() >>= kWordBits - 1 - last_id % kWordBits;
  set.words_.front() &= ~std::uint64_t{1};
  return set;
}

void GameSet::add(GameId game) {
  if (game / kWordBits < words_.size()) {
    words_[game / kWordBits] |= std::uint64_t{1} << game % kWordBits;
  }
}

void GameSet::add_block(std::int64_t block, std::string_view stored) {
  const GameId first = static_cast<GameId>(block) * kBlockGames;
  if (stored.size() != kBitmapBytes) {
    for (std::size_t place = 0; place + 1 < stored.size(); place += 2) {
      add(first + offset_at(stored, place));
    }
    return;
  }
  std::uint64_t word = 0;
  for (std::size_t place = 0, index = first / kWordBits;
       place < kBitmapBytes && index < words_.size(); place += sizeof word, ++index) {
    std::memcpy(&word, stored.data() + place, sizeof word);
    words_[index] |= word;
  }
}

bool GameSet::contains(GameId game) const {
  return game / kWordBits < words_.size() &&
         (words_[game / kWordBits] >> game % kWordBits & 1) != 0;
}

GameSet& GameSet::operator&=(const GameSet& others) {
  std::ranges::transform(words_, others.words_, words_.begin(), std::bit_and());
  return *this;
}

GameSet& GameSet::operator|=(const GameSet& others) {
  std::ranges::transform(words_, others.words_, words_.begin(), std::bit_or());
  return *this;
}

GameSet& GameSet::operator-=(const GameSet& others) {
  std::ranges::transform(words_, others.words_, words_.begin(),
                         [](std::uint64_t ours, std::uint64_t theirs) { return ours & ~theirs; });
  return *this;
}

std::uint32_t GameSet::count_shared(const GameSet& others) const {
  std::uint32_t shared = 0;
  for (std::size_t index = 0; index < words_.size(); ++index) {
    if (const std::uint64_t both = words_[index] & others.words_[index]; both != 0) {
      shared += std::popcount(both);
    }
  }
  return shared;
}

std::vector<GameId> GameSet::ids() const {
  std::vector<GameId> ids;
  for (std::size_t index = 0; index < words_.size(); ++index) {
    for (std::uint64_t rest = words_[index]; rest != 0; rest &= rest - 1) {
      ids.push_back(static_cast<GameId>(index * kWordBits + std::countr_zero(rest)));
    }
  }
  return ids;
}

void add_to_stored_block(std::string& stored, std::span<const GameId> games) {
  if (stored.size() + 2 * games.size() < kBitmapBytes) {
    for (const GameId game : games) {
      stored += {static_cast<char>(game), static_cast<char>(game >> 8)};
    }
    return;
  }
  if (stored.size() != kBitmapBytes) {
    std::string bitmap(kBitmapBytes, '\0');
    for (std::size_t place = 0; place + 1 < stored.size(); place += 2) {
      set_in_bitmap(bitmap, offset_at(stored, place));
    }
    stored = std::move(bitmap);
  }
  for (const GameId game : games) {
    set_in_bitmap(stored, game % kBlockGames);
  }
}

}  // namespace outflank::database
