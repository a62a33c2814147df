// The hash table that all threads of an engine share.
//
// A proof cannot afford the false hits and torn reads that chess engines live with. So an entry
// holds the whole board, and a bucket has a sequence lock: a version that is odd while somebody
// writes. Reading writes nothing, and nobody waits: a busy bucket is a miss.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>

#include "engine/kernel/score.hpp"
#include "engine/large_buffer.hpp"

namespace outflank::kernel {

enum Bound : std::uint8_t { kLower = 1, kUpper = 2, kBoth = kLower | kUpper };

constexpr Bound bound_of(Score score, Score alpha, Score beta) {
  if (score >= beta) {
    return kLower;
  }
  return score <= alpha ? kUpper : kBoth;
}

struct Entry {
  Score score : 13;
  unsigned bound : 2;
  unsigned move : 6;
  unsigned draft : 6;
  unsigned age : 5;

  bool reaches(Draft wanted) const { return static_cast<Draft>(draft) >= wanted; }
  bool is_at_least(Score beta) const { return (bound & kLower) != 0 && score >= beta; }
  bool is_at_most(Score alpha) const { return (bound & kUpper) != 0 && score <= alpha; }
  bool settles(Score alpha, Score beta) const {
    return bound == kBoth || is_at_least(beta) || is_at_most(alpha);
  }
};

class HashTable {
 public:
  HashTable(std::size_t bytes, bool shared)
      : capacity_(std::max<std::size_t>(bytes / sizeof(Bucket), 1)),
        memory_(capacity_ * sizeof(Bucket)),
        shared_(shared) {}

  // Between searches. Forgets everything without touching it: old buckets read as empty.
  void clear() {
    bucket_count_ = 1;
    if (++epoch_ == 0) {
      memory_.zero();
      epoch_ = 1;
    }
  }

  // Between searches. Puts at least so much of the memory to use, or all there is. What the table
  // held before it grew is lost.
  void grow_to(std::size_t bytes) {
    bucket_count_ = std::clamp(bytes / sizeof(Bucket), bucket_count_, capacity_);
  }

  // Between searches. What is there stays in use, but is the first to be replaced.
  void grow_older() { age_ = (age_ + 1) % 32; }

  void prefetch(Board board) const { __builtin_prefetch(&bucket_of(board)); }

  [[gnu::always_inline]] std::optional<Entry> find(Board board) const {
    Bucket& bucket = bucket_of(board);
    const std::uint16_t version = read(bucket.version);
    if (version % 2 != 0 || read(bucket.epoch) != epoch_) {
      return std::nullopt;
    }
    for (int way = 0; way < kWays; ++way) {
      if (holds(bucket, way, board)) {
        const Entry entry = read(bucket.entries[way]);
        // The board is read again, since the version can come full circle while a thread sleeps.
        const bool is_whole = holds(bucket, way, board) && read(bucket.version) == version;
        return is_whole ? std::optional(entry) : std::nullopt;
      }
    }
    return std::nullopt;
  }

  void store(Board board, Draft draft, Score score, Bound bound, Move move) {
    Bucket& bucket = bucket_of(board);
    const std::uint16_t version = read(bucket.version);
    if (shared_ && !try_lock(bucket, version)) {
      return;
    }
    if (bucket.epoch != epoch_) {
      write(bucket.epoch, epoch_);
      for (int way = 0; way < kWays; ++way) {
        write_way(bucket, way, kNoBoard, {});
      }
    }
    const Entry entry{score, bound, static_cast<unsigned>(move), static_cast<unsigned>(draft),
                      age_};
    const int way = way_for(bucket, board);
    write_way(bucket, way, board,
              bucket.boards[way] == board ? merged(bucket.entries[way], entry) : entry);
    write<std::uint16_t>(bucket.version, version + 2);
  }

 private:
  static constexpr int kWays = 3;
  static constexpr Board kNoBoard{kAllSquares, kAllSquares};

  struct alignas(64) Bucket {
    std::array<Board, kWays> boards;
    std::array<Entry, kWays> entries;
    std::uint16_t epoch;
    std::uint16_t version;
  };
  static_assert(sizeof(Bucket) == 64);

  Bucket& bucket_of(Board board) const {
    const std::uint64_t hash = BoardHash{}(board);
    if constexpr (sizeof bucket_count_ == 4) {
      // The same product. WebAssembly would call a slow routine for the wide one.
      const std::uint64_t carry = (hash & UINT32_MAX) * bucket_count_ >> 32;
      return memory_.as<Bucket>()[((hash >> 32) * bucket_count_ + carry) >> 32];
    } else {
      __extension__ using Wide = unsigned __int128;
      return memory_.as<Bucket>()[static_cast<Wide>(hash) * bucket_count_ >> 64];
    }
  }

  template <class Word>
  static Word read(Word& word) {
    return std::atomic_ref(word).load(std::memory_order_acquire);
  }

  template <class Word>
  static void write(Word& word, Word value) {
    std::atomic_ref(word).store(value, std::memory_order_release);
  }

  static bool holds(Bucket& bucket, int way, Board board) {
    return read(bucket.boards[way].player) == board.player &&
           read(bucket.boards[way].opponent) == board.opponent;
  }

  static void write_way(Bucket& bucket, int way, Board board, Entry entry) {
    write(bucket.boards[way].player, board.player);
    write(bucket.boards[way].opponent, board.opponent);
    write(bucket.entries[way], entry);
  }

  static bool try_lock(Bucket& bucket, std::uint16_t version) {
    return version % 2 == 0 &&
           std::atomic_ref(bucket.version)
               .compare_exchange_strong(version, version + 1, std::memory_order_acquire);
  }

  // The board's own way, or else the one that would be cheapest to search again.
  int way_for(const Bucket& bucket, Board board) const {
    int cheapest = 0;
    int least_worth = 1 << 20;
    for (int way = 0; way < kWays; ++way) {
      if (bucket.boards[way] == board) {
        return way;
      }
      const Entry entry = bucket.entries[way];
      const auto draft = static_cast<Draft>(entry.draft);
      const int cost =
          reaches_end(draft) ? bucket.boards[way].empties() + draft - kProof : draft + 6;
      const int worth = draft == 0 ? -1 : cost + (entry.age == age_ ? 100 : 0);
      if (worth < least_worth) {
        least_worth = worth;
        cheapest = way;
      }
    }
    return cheapest;
  }

  static Entry merged(Entry old, Entry fresh) {
    if (old.draft > fresh.draft) {
      old.age = fresh.age;
      return old;
    }
    if (fresh.bound == kUpper) {
      fresh.move = old.move;  // When every move fails, their order says little.
    }
    if (old.draft == fresh.draft && old.score == fresh.score) {
      fresh.bound |= old.bound;
    }
    return fresh;
  }

  std::size_t capacity_;
  std::size_t bucket_count_ = 1;  // In use.
  LargeBuffer memory_;
  bool shared_;
  std::uint16_t epoch_ = 1;
  unsigned age_ = 0;
};

}  // namespace outflank::kernel
