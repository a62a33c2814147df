// The one place where a query's skill or preset turns into values that the analyst acts on.
#pragma once

#include <cstdint>

#include "book/analysis/query.hpp"
#include "book/analysis/skill.hpp"

namespace outflank {

enum class BookChoice : std::uint8_t { kNone, kUsual, kSmall };

struct Approach {
  BookChoice book = BookChoice::kNone;
  Request request{};
  const Skill* chooser = nullptr;  // Picks among the searched lines. If null, the best one wins.
  double vary = 0;                 // Or else any line within so many discs of the best one does.
};

Approach approach_to(const Query& query);  // It depends on the query alone.

}  // namespace outflank
