// A question to the analyst: a search request, and how to play it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/request.hpp"

namespace outflank {

// Ways of playing other than as well as possible.
struct Style {
  std::optional<int> skill{};
  std::string preset{};  // Empty for none.
};

enum class Purpose : std::uint8_t {
  kPlay,      // The move will be played, so the book's margin and the skill may vary it.
  kAnalysis,  // The best moves are wanted, best first.
};

struct Query {
  Request request{};
  Style style{};
  Purpose purpose = Purpose::kPlay;
  bool use_book = true;
  // Makes every random choice repeatable. Without it, each answer draws its own.
  std::optional<std::uint64_t> seed{};
  // How many discs below the best a move that is to be played may be: any move, and one from the
  // book. They hold only if one line is wanted.
  double vary = 0;
  std::optional<double> book_margin{};  // As `vary` if it is not set.
  double book_draw = 0;                 // What a drawn book line is worth to the mover, in discs.
};

}  // namespace outflank
