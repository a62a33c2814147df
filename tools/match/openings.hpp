// The openings of a match, in the order in which it uses them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <random>
#include <utility>
#include <vector>

#include "book/io/input.hpp"
#include "engine/rules/game.hpp"

namespace outflank::match {

inline constexpr std::size_t kMaxOpenings = 5'000'000;
inline constexpr std::size_t kBuiltinOpeningsOfRelease1 = 4000;  // They are the first of today's.

// The same order with every standard library, which std::shuffle does not promise.
template <class Item>
void shuffle_portably(std::vector<Item>& items, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  for (std::size_t left = items.size(); left > 1; --left) {
    std::swap(items[left - 1], items[random() % left]);
  }
}

class Openings {
 public:
  // The built-in ones if `file` is empty. Repeated entries count once. Only the first
  // `count` are read, if that is given. Throws Error.
  Openings(const std::filesystem::path& file, const TextOptions& text, std::uint64_t seed,
           std::optional<std::size_t> count = {});

  std::size_t size() const { return openings_.size(); }
  Game for_round(std::uint64_t round) const;  // None repeats until all have been used.
  bool has_set_up_boards() const { return has_set_up_boards_; }
  std::uint64_t fingerprint() const { return fingerprint_; }  // Of the content, before shuffling.

 private:
  struct Opening {
    Position start;
    std::vector<Move> moves;
  };

  std::vector<Opening> openings_;
  bool has_set_up_boards_ = false;
  std::uint64_t fingerprint_ = 0;
};

}  // namespace outflank::match
